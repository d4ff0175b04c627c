import { setTimeout as sleep } from "node:timers/promises";
import { and, type Column, desc, eq, gt, isNotNull, or, type SQL, sql } from "drizzle-orm";
import { takeTurn } from "@/db/advisory-lock";
import { batched, givenRows, type Several } from "@/db/batched";
import { storableJson, storableText } from "@/db/columns";
import { allGiven, given, prepared } from "@/db/prepared";
import { conversationCalls as calls, conversations } from "@/db/schema/experiments";
import { writtenTexts } from "@/db/schema/written";
import type { Db } from "@/db/types";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import type { Routing } from "@/lib/gateway/address";
import { type History, shortHash } from "@/lib/gateway/history";
import { bestMatch, opensWith, type Signs, stepBefore } from "@/lib/gateway/match";
import { drawArm } from "@/lib/gateway/stages";
import { ServiceError } from "../error";
import type { Experiment } from "../experiments/rows";
import { own } from "../own";
import { repliesStored } from "./under-way";

const CANDIDATES = 64;
/** The waits for a reply that another process has passed on and is still storing. If it has died, they are in vain. */
const REPLY_WAITS_MS = [10, 20, 50, 100, 200, 500];

/** A request's place in its conversation. */
export interface Claim {
  conversationId: string;
  position: number;
  arm: number;
  /** The agent named the arm. */
  isPinned: boolean;
  /** The provider's tokens to each o200k token, as the call before told. */
  scale: number;
  /** Set where the request adds a step to the call just before it. */
  next?: { head: string; idleSeconds: number };
  /** False if no text has been written for the conversation, which saves looking for any. */
  hasTexts?: boolean;
}

export interface Claiming {
  routing: Routing;
  signs: Signs;
  /** Without it, a request that opens with the agent's own summary is not known again. */
  history?: History;
}

type Wanted = ReturnType<typeof wantedBy>;

export const isCall = ({ conversationId, position }: Claim) =>
  and(eq(calls.conversationId, conversationId), eq(calls.position, position));

export const hasEnded = () => new ServiceError("forbidden", "This test has ended.");

function wantedBy({ arms }: Experiment, { arm: name, task, conversation }: Routing) {
  const arm = name === undefined ? undefined : arms.findIndex((arm) => arm.name === name);
  if (arm === -1)
    throw new ServiceError("not-found", `This test's variants are ${arms.map(({ name }) => name).join(", ")}.`);
  // One name under two arms is two conversations.
  return { arm, taskId: task && maskSecrets(task).text, label: conversation && shortHash(`${arm} ${conversation}`) };
}

const ofConversation = (where: SQL) =>
  sql`from ${calls} as other where other.conversation_id = ${calls.conversationId} ${where}`;
const nextPosition = (id: typeof conversations.id) =>
  sql<number>`(select coalesce(max(other.position) + 1, 0) from ${calls} as other where other.conversation_id = ${id})`;

/** What narrows the conversations that a request can belong to. */
function scopeOf(experiment: Experiment, { arm, taskId, label }: Wanted) {
  return {
    ...{ experimentId: experiment.id, arm: arm ?? null, label: label || null },
    taskId: taskId && !label ? storableText(taskId) : null,
  };
}

type Within = ReturnType<typeof scopeOf>;

const isIfSet = (column: Column, value: SQL) => sql`(${value} is null or ${column} = ${value})`;

function earlierCalls(db: Db, scope: Record<keyof Within, unknown>, where: SQL | undefined, ...order: SQL[]) {
  const { conversationId, thread, head, replyKey, status, excerpt } = calls;
  const isFirst = sql<boolean>`not exists (select ${ofConversation(sql`and other.thread = ${thread} and other.head <> ${head} and other.position < ${calls.position}`)})`;
  const isLatest = sql<boolean>`not exists (select ${ofConversation(sql`and other.thread = ${thread} and other.position > ${calls.position}`)})`;
  return db
    .select({
      ...{ conversationId, thread, head, replyKey, status, excerpt, arm: conversations.arm },
      ...{ isFirst: isFirst.as("is_first"), isLatest: isLatest.as("is_latest"), ownPosition: calls.position },
      position: nextPosition(conversations.id).as("next_position"),
      idleSeconds: sql<number>`extract(epoch from now() - ${calls.createdAt})::int`.as("idle"),
      scale: sql<number | null>`(${calls.answer} ->> 'scale')::float8`.as("scale"),
    })
    .from(calls)
    .innerJoin(conversations, eq(conversations.id, conversationId))
    .where(
      and(
        sql`${calls.experimentId} = ${scope.experimentId}`,
        where,
        sql`${conversations.label} is not distinct from ${scope.label}`,
        isIfSet(conversations.arm, sql`${scope.arm}::int`),
        isIfSet(conversations.taskId, sql`${scope.taskId}::text`),
      ),
    )
    .orderBy(...order, desc(calls.createdAt))
    .limit(CANDIDATES);
}

const addSteps = prepared((db) => {
  const types = { arm: "int", label: "text", taskId: "text", head: "text", replyKey: "text", before: "text" };
  const scope = {
    ...{ experimentId: given("experimentId"), arm: sql`asked.arm` },
    ...{ label: sql`asked.label`, taskId: sql`asked."taskId"` },
  };
  const isWriter = sql`${calls.replyKey} = asked."replyKey" and ${calls.head} = asked.before`;
  const found = db.$with("found", {}).as(sql`
    select distinct on (conversation_id) asked.index, asked.head as next_head, writer.*
    from ${givenRows("asked", types)},
      lateral (select * from ${earlierCalls(db, scope, isWriter)} as writers where is_latest limit 1) as writer`);
  const added = db.$with("added", {}).as(sql`
    insert into ${calls} (workspace_id, experiment_id, conversation_id, position, thread, head, idle_seconds, flags)
    select ${given("workspaceId")}, ${given("experimentId")}, conversation_id, next_position, thread, next_head, idle, '[]'
    from found on conflict do nothing returning conversation_id`);
  return db
    .with(found, added)
    .select({
      ...{ index: sql<number>`index`, conversationId: sql<string>`conversation_id`, arm: sql<number>`arm` },
      ...{ position: sql<number>`next_position`, scale: sql<number>`coalesce(scale, 1)` },
      ...{ idleSeconds: sql<number>`idle`, isNext: sql<boolean>`next_position = position + 1` },
      hasTexts: sql<boolean>`exists (select from ${writtenTexts} where owner_id = found.conversation_id)`,
    })
    .from(sql`found join added using (conversation_id)`);
});

type Step = Within & Record<"workspaceId" | "head" | "replyKey" | "before", string>;

/** Nearly every request adds one step to the call that wrote its newest reply. One statement finds that and adds it. */
const addStep = batched(
  async (db, steps: Several<Step>) => {
    const added = await addSteps(db).execute({ ...steps[0], asked: storableJson(steps) });
    return steps.map((_, at) => added.find(({ index }) => index === at));
  },
  ({ experimentId }) => experimentId,
);

/** The call whose history or reply the request repeats, or whose reply it opens with as a summary. */
async function findPrevious(db: Db, experiment: Experiment, wanted: Wanted, signs: Signs, history?: History) {
  const [scope, isNamed] = [scopeOf(experiment, wanted), wanted.label !== undefined];
  // Hashes hold no comma.
  const array = (hashes: string[]) => sql`string_to_array(${hashes.join()}, ',')`;
  const [heads, replies] = [array([...signs.heads.keys()]), array(signs.replies.map(({ key }) => key))];
  const findAlike = () =>
    earlierCalls(
      db,
      scope,
      or(sql`${calls.head} = any(${heads})`, sql`${calls.replyKey} = any(${replies})`),
      sql`${calls.head} = ${signs.head} and ${calls.status} <> 'answered' desc`,
      sql`array_position(${replies}, ${calls.replyKey})`,
      sql`array_position(${heads}, ${calls.head})`,
    );
  const before = stepBefore(signs)?.before;
  await repliesStored(experiment.id);
  let alike = await findAlike();
  for (const ms of REPLY_WAITS_MS) {
    if (!alike.some(({ head, status, isLatest }) => head === before && status === "pending" && isLatest)) break;
    if (bestMatch(signs, alike, isNamed)?.isNext) break;
    await sleep(ms);
    alike = await findAlike();
  }
  const best = bestMatch(signs, alike, isNamed);
  if (best?.isSure || !history) return best?.call;
  const isRecentText = and(isNotNull(calls.excerpt), gt(calls.createdAt, sql`now() - interval '1 hour'`));
  const texts = await earlierCalls(db, scope, isRecentText);
  return texts.find(({ excerpt, isLatest }) => isLatest && opensWith(history, excerpt ?? "")) ?? best?.call;
}

/** The named conversation, or a new one on an arm that is drawn for it. Requests with one name or task take turns. */
async function openConversation(tx: Db, experiment: Experiment, { arm, taskId, label }: Wanted) {
  const { id: experimentId, workspaceId, status, stage, phase } = experiment;
  const rows = own({ db: tx, workspaceId }, conversations);
  const ofExperiment = eq(conversations.experimentId, experimentId);
  const place = { conversationId: conversations.id, arm: conversations.arm };
  if (label || taskId) await takeTurn(tx, `experiment ${experimentId}`);
  if (label) {
    const [named] = await rows.select(place, ofExperiment, eq(conversations.label, label));
    if (named) return { ...named, position: await tx.$count(calls, eq(calls.conversationId, named.conversationId)) };
  }
  if (status === "ended") throw hasEnded();
  if (status === "paused")
    throw new ServiceError("forbidden", "This test is paused, so it starts no new conversation.");
  const onTask = taskId
    ? await rows.select(place, ofExperiment, eq(conversations.taskId, taskId), eq(conversations.phase, phase))
    : [];
  const dealt = arm === undefined ? drawArm(experiment, onTask) : { arm };
  const { id } = await rows.add({ experimentId, taskId, label, stage, phase, ...dealt });
  return { conversationId: id, arm: dealt.arm, position: 0 };
}

const addCall = prepared((db) =>
  db
    .insert(calls)
    .values({
      ...allGiven("workspaceId", "experimentId", "head", "conversationId", "position", "thread", "idleSeconds"),
      flags: [],
    })
    .onConflictDoNothing()
    .returning({ position: calls.position }),
);

/** Finds or starts a request's conversation, and adds the call to it. Of two that want one place, one looks again. */
export async function claimCall(db: Db, experiment: Experiment, { routing, signs, history }: Claiming): Promise<Claim> {
  const wanted = wantedBy(experiment, routing);
  const row = { workspaceId: experiment.workspaceId, experimentId: experiment.id, head: signs.head };
  const isPinned = wanted.arm !== undefined;
  const last = stepBefore(signs);
  if (last) await repliesStored(experiment.id, last.before);
  const step = last && (await addStep(db, { ...row, ...scopeOf(experiment, wanted), ...last }));
  if (step) {
    const { index: _, isNext, idleSeconds, ...place } = step;
    return { ...place, isPinned, ...(isNext && { next: { head: signs.head, idleSeconds } }) };
  }

  async function add(
    tx: Db,
    place: Omit<Claim, "scale" | "isPinned">,
    previous?: Awaited<ReturnType<typeof findPrevious>>,
  ) {
    const { conversationId, position, arm } = place;
    const [thread, idleSeconds] = [previous?.thread ?? position, previous?.idleSeconds ?? null];
    const added = await addCall(tx).execute({ ...row, conversationId, position, thread, idleSeconds });
    return added.length > 0 && { conversationId, position, arm, isPinned, scale: previous?.scale ?? 1 };
  }
  for (;;) {
    const previous = await findPrevious(db, experiment, wanted, signs, history);
    const claim = previous
      ? await add(db, previous, previous)
      : await db.transaction(async (tx) => add(tx, await openConversation(tx, experiment, wanted)));
    if (claim) return claim;
  }
}

/** The place that a request would take in a conversation that has begun. Nothing is written. */
export async function findClaim(db: Db, experiment: Experiment, { routing, signs, history }: Claiming) {
  const wanted = wantedBy(experiment, routing);
  const previous = await findPrevious(db, experiment, wanted, signs, history);
  return previous && { ...previous, isPinned: wanted.arm !== undefined, scale: previous.scale ?? 1 };
}
