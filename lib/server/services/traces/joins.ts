import { hash } from "node:crypto";
import { eq } from "drizzle-orm";
import { traceLogs } from "@/db/schema/traces";
import { fingerprint } from "@/lib/engine/trace/call-keys";
import type { Surroundings } from "@/lib/engine/trace/join";
import type { TaskInput } from "@/lib/server/tasks";
import type { StoredTrace } from "@/lib/server/tasks/import-upload";
import { ServiceError } from "../error";
import { inTurn, type Turn } from "../prices/change";
import { pricingOf } from "../prices/pricing";
import type { Context } from "../service";
import { wholeContent, withPieces } from "./pieces";

/** After so many tries that another change overtook, the logs are joined within the turn. */
const TRIES = 3;
const UNDONE = new Error("The turn was undone, to be taken again.");

/** All that a version is made from. The logs' content is as it is stored. */
type Parts = TaskInput<"joinPacked">;

/** Makes a trace's next version. It gives none if the turn will be undone. */
export type Join = (turn: Turn, parts: Parts) => Promise<StoredTrace | null>;

export async function partsOf(
  turn: Turn,
  trace: { id: string; createdAt: Date },
  around: Surroundings,
): Promise<Parts> {
  const { content, secretsMasked } = traceLogs;
  const logs = await turn.db.select({ content, secretsMasked }).from(traceLogs).where(eq(traceLogs.traceId, trace.id));
  return { logs, pricing: await pricingOf(turn, trace), ...around };
}

export async function joinParts({ db, threads }: Context, parts: Parts, background = false): Promise<StoredTrace> {
  const logs = [];
  for (const log of parts.logs) logs.push({ ...log, content: await wholeContent(db, log.content) });
  return threads.run("joinPacked", { ...parts, logs }, { background });
}

/** By content, since masking and the deletion of text change a log and leave its id. */
function keyOf({ priceRevision }: Turn, { logs, pricing, ...around }: Parts): string {
  const contents = logs.map(({ content, secretsMasked }) => `${hash("sha256", content)} ${secretsMasked}`);
  return fingerprint(contents.sort(), around, priceRevision, pricing.undatedAt);
}

/**
 * Joining a session's logs can take seconds, and the embedded database answers no page during a transaction. So a turn
 * that needs a join is undone, and taken again once the join is made. `change` must change only the database.
 */
export function inShortTurn<Result>(context: Context, change: (turn: Turn, join: Join) => Promise<Result>) {
  async function attempt(made: (StoredTrace & { key: string })[], tries: number): Promise<Result> {
    const wanted = new Map<string, Parts>();
    const join: Join = async (turn, parts) => {
      const key = keyOf(turn, parts);
      const ready = made.find((version) => version.key === key);
      if (ready || tries === TRIES) return ready ?? joinParts(turn, parts);
      wanted.set(key, parts);
      return null;
    };
    try {
      return await inTurn(context, async (turn) => {
        const result = await change(turn, join);
        if (wanted.size > 0) throw UNDONE;
        return result;
      });
    } catch (error) {
      if (error !== UNDONE) throw error;
    }
    const logs = [...made];
    for (const [key, parts] of wanted) {
      const version = await joinParts(context, parts, true).catch(unlessReplaced);
      if (version) logs.push({ ...version, key });
    }
    return withPieces(context, { content: new Uint8Array(), logs }, (kept) => attempt(kept.logs, tries + 1));
  }
  return attempt([], 0);
}

/** Outside a turn, a log's pieces can go while they are read. */
function unlessReplaced(error: unknown): null {
  if (error instanceof ServiceError && error.code === "not-found") return null;
  throw error;
}
