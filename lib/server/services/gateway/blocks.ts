import { eq, sql } from "drizzle-orm";
import { batched, givenRows, type Several } from "@/db/batched";
import { given, prepared } from "@/db/prepared";
import { conversationBlocks as blocks, conversationCalls as calls, conversations } from "@/db/schema/experiments";
import { sum } from "@/lib/engine/stats/basics";
import type { Draft } from "@/lib/engine/trace/builder";
import type { Keyed, Piece } from "@/lib/gateway/history";
import { maskDrafts } from "@/lib/server/tasks/masking";
import { found } from "../error";
import type { Context } from "../service";
import type { Claim } from "./claim";
import { Handover } from "./handover";
import { scheduleBuild } from "./schedule";

/** About a step's worth, which takes less time to count here than to hand to a thread. */
const INLINE_CHARS = 32_000;
/** In a shorter prompt, what a provider adds for itself outweighs its tokenizer. */
const SCALE = { fromTokens: 2_000, least: 0.7, most: 2 };

type Size = [scaled: number, plain: number];

export async function masked({ threads }: Context, drafts: Draft[]) {
  const isSmall = sum(drafts.map(({ text }) => text.length)) <= INLINE_CHARS;
  return isSmall ? maskDrafts(drafts) : threads.run("maskDrafts", drafts);
}

const storedOf = prepared((db) =>
  db
    .select({
      sizes: sql<string | null>`(select json_object_agg(key, array[tokens, plain_tokens])::text from ${blocks}
        where conversation_id = ${given("conversationId")})`,
      // Of two calls with one history, the first comes last, and so counts.
      pauses: sql<string | null>`(select json_object_agg(head, idle_seconds order by position desc)::text from ${calls}
        where conversation_id = ${given("conversationId")})`,
    })
    .from(conversations)
    .where(eq(conversations.id, given("conversationId"))),
);

/** By a block's key, and by the hash of a call's history. Each is as it was first seen. */
interface Stored {
  sizes: Map<string, Size>;
  pauses: Map<string, number | null>;
}

/** Hashes and numbers, of about 40 MB at the most. */
const handover = new Handover<Stored>(250_000);

/** A call that follows one of this process's, with no other between them, needs no query. */
async function storedFor({ db }: Context, { conversationId, position, next }: Claim): Promise<Stored> {
  const handed = next && handover.take(`${conversationId} ${position - 1}`);
  if (handed) {
    if (!handed.pauses.has(next.head)) handed.pauses.set(next.head, next.idleSeconds);
    return handed;
  }
  const { sizes, pauses } = found(await storedOf(db).execute({ conversationId }), "conversation");
  const toMap = <Value>(json: string | null) => new Map(Object.entries<Value>(JSON.parse(json ?? "{}")));
  return { sizes: toMap(sizes), pauses: toMap(pauses) };
}

type Row = Omit<typeof blocks.$inferInsert, "workspaceId" | "conversationId">;

const addBlocks = prepared((db) => {
  const types = { id: "uuid", key: "text", tokens: "int", plainTokens: "int", secrets: "int", json: "text" };
  const fresh = db.$with("fresh", {}).as(sql`select * from ${givenRows("fresh", types)}`);
  const added = db.$with("added", {}).as(sql`
    insert into ${blocks} (workspace_id, conversation_id, key, tokens, plain_tokens, secrets, json)
    select ${given("workspaceId")}, id, key, tokens, "plainTokens", secrets, json from fresh
    on conflict do nothing returning conversation_id`);
  return db
    .with(fresh, added)
    .select({
      index: sql<number>`index`,
      hadRival: sql<boolean>`(select count(*) from added where conversation_id = saving.id)
        < (select count(*) from fresh where fresh.id = saving.id)`,
      // A build that has the lock is deciding whether to run again, and may not have seen this call.
      isBuilding: sql<boolean>`exists (select from ${conversations} as own
        where own.id = saving.id and building for share skip locked)`,
    })
    .from(givenRows("saving", { id: "uuid" }));
});

/** `hadRival`: another call stored one of the blocks first, perhaps at another size. */
const storeBlocks = batched(
  async (db, saving: Several<{ workspaceId: string; id: string; rows: Row[] }>) => {
    const outcomes = await addBlocks(db).execute({
      workspaceId: saving[0].workspaceId,
      saving: JSON.stringify(saving.map(({ id }) => ({ id }))),
      fresh: JSON.stringify(saving.flatMap(({ id, rows }) => rows.map((row) => ({ id, ...row })))),
    });
    return outcomes.sort((a, b) => a.index - b.index);
  },
  ({ workspaceId }) => workspaceId,
);

/** The sizes of a conversation's blocks and its pauses. */
export async function openBlocks(context: Context, claim: Claim) {
  const { conversationId: id, position, scale } = claim;
  const stored = await storedFor(context, claim);
  const measured = new Map<string, Size>();
  const unsaved: Row[] = [];
  const sizeOf = (key: string) => measured.get(key) ?? stored.sizes.get(key);
  let isAsStored = true;

  /** Counts the blocks that are new. */
  async function measure(all: readonly Keyed[]): Promise<void> {
    const fresh = new Map<string, Draft>();
    for (const { key, draft } of all) if (!sizeOf(key)) fresh.set(key, draft);
    const keys = [...fresh.keys()];
    for (const [index, { draft, secrets }] of (await masked(context, [...fresh.values()])).entries()) {
      const [key = "", plainTokens] = [keys[index], draft.tokens];
      const tokens = Math.round(plainTokens * scale);
      measured.set(key, [tokens, plainTokens]);
      unsaved.push({ key, tokens, plainTokens, secrets, json: JSON.stringify(draft) });
    }
  }

  return {
    measure,
    tokensOf: ({ key }: Keyed) => sizeOf(key)?.[0] ?? 0,
    idleSecondsAt: ({ head }: Piece) => stored.pauses.get(head) ?? null,
    /** Stores these blocks and all others that were measured, and makes sure that a trace follows even if this process dies. */
    async save(sent: readonly Keyed[]): Promise<void> {
      await measure(sent);
      const rows = unsaved.splice(0);
      const { hadRival, isBuilding } = await storeBlocks(context.db, { workspaceId: context.workspaceId, id, rows });
      for (const { key, tokens, plainTokens } of rows) stored.sizes.set(key, [tokens, plainTokens]);
      isAsStored &&= !hadRival;
      if (isAsStored) handover.leave(`${id} ${position}`, stored, stored.sizes.size + stored.pauses.size);
      else handover.take(`${id} ${position}`);
      if (!isBuilding) await scheduleBuild(context, id);
    },
    /** What a prompt's billed size says of the provider's tokenizer. */
    scaleOf(sent: readonly Keyed[], billedTokens: number | null): number {
      const plain = sum(sent.map(({ key }) => sizeOf(key)?.[1] ?? 0));
      if (billedTokens === null || plain < SCALE.fromTokens) return scale;
      return Math.min(Math.max(billedTokens / plain, SCALE.least), SCALE.most);
    },
  };
}

export type Blocks = Awaited<ReturnType<typeof openBlocks>>;
