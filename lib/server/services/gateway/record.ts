import { and, eq, sql } from "drizzle-orm";
import { batched, givenRows } from "@/db/batched";
import { storableJson } from "@/db/columns";
import { prepared } from "@/db/prepared";
import { conversationCalls as calls } from "@/db/schema/experiments";
import { billedName } from "@/lib/engine/models/billed";
import { type Settle, spendOf } from "@/lib/engine/models/cap";
import { promptTokens } from "@/lib/engine/trace/usage";
import { isAction, replyKeyOf } from "@/lib/gateway/history";
import { excerptOf } from "@/lib/gateway/match";
import type { Reply } from "@/lib/gateway/reply";
import { isSideCall } from "@/lib/gateway/side";
import type { Answer } from "@/lib/gateway/types";
import { log } from "@/lib/server/log";
import { masked } from "./blocks";
import type { Attempt, Call } from "./call";
import { isCall } from "./claim";
import { briefly } from "./patience";
import { scheduleBuild } from "./schedule";
import { keepTrack } from "./under-way";
import { noteUnrecorded } from "./unrecorded";

/** The agent gets its reply whatever becomes of the books. If this fails, the call `lost` counts as unrecorded. */
export function quietly(
  work: Promise<unknown>,
  lost?: Pick<Call, "context" | "experiment" | "claim">,
): Promise<unknown> {
  return briefly(
    work.catch((err) => {
      log.error({ err }, "The gateway could not record a call");
      if (lost) noteUnrecorded(lost, { claim: lost.claim });
    }),
  );
}

/** From now on, the same request is this call's retry. */
export function recordLeaving({ context, claim }: Call): Promise<unknown> {
  const isPending = and(isCall(claim), eq(calls.status, "pending"));
  return quietly(context.db.update(calls).set({ status: "interrupted" }).where(isPending).execute());
}

/** The trace is built again, since this may be how its conversation ends. */
export function recordFailure(call: Call): Promise<unknown> {
  const { context, claim, flags } = call;
  const failing = context.db.update(calls).set({ status: "failed", flags }).where(isCall(claim));
  return quietly(
    failing.then(() => scheduleBuild(context, claim.conversationId)),
    call,
  );
}

const storeReplies = prepared((db) => {
  const place = { conversationId: "uuid", position: "int" };
  const types = { ...place, replyKey: "text", excerpt: "text", status: "text", answer: "jsonb", flags: "jsonb" };
  return db
    .update(calls)
    .set({
      ...{ replyKey: sql`replies."replyKey"`, excerpt: sql`replies.excerpt`, status: sql`replies.status` },
      ...{ answer: sql`replies.answer`, flags: sql`replies.flags` },
    })
    .from(givenRows("replies", types))
    .where(sql`${calls.conversationId} = replies."conversationId" and ${calls.position} = replies.position`);
});

type Replied = Pick<
  typeof calls.$inferSelect,
  "workspaceId" | "conversationId" | "position" | "replyKey" | "excerpt" | "status" | "answer" | "flags"
>;

const storeReply = batched(
  async (db, replies: Replied[]): Promise<undefined[]> => {
    await storeReplies(db).execute({ replies: storableJson(replies) });
    return [];
  },
  ({ workspaceId }) => workspaceId,
);

/** The agent's next request must find this reply. The cap is settled afterwards. */
export async function recordReply(
  call: Call,
  { sent }: Attempt,
  reply: Reply,
  { at, latencyMs, hasLeft, settle }: { at: number; latencyMs: number; hasLeft: boolean; settle: Settle },
): Promise<void> {
  const { context, claim, history, prices, flags } = call;
  const { isWhole } = reply;
  const model = billedName(prices, history.model, { model: reply.facts.model ?? history.model, at });
  const usage = reply.facts.usage && { ...reply.facts.usage, ...(!isWhole && { outputPartial: true as const }) };
  const facts = { ...reply.facts, model, at, usage, latencyMs };
  if (!isWhole || hasLeft) flags.push({ kind: "interrupted", ...(hasLeft && { detail: "The agent hung up." }) });
  else if (!usage) flags.push({ kind: "no-usage" });
  if (!isWhole && !hasLeft) flags.push({ kind: "provider-failed" });
  try {
    const answer: Answer = {
      prompt: sent.map(({ key }) => key),
      reply: (await masked(context, reply.blocks)).map(({ draft }) => draft),
      facts,
      scale: (await call.blocks()).scaleOf(sent, usage && promptTokens(usage)),
      ...(isSideCall(history) && { side: true }),
    };
    const last = reply.blocks.findLast(isAction);
    await storeReply(context.db, {
      ...{ workspaceId: context.workspaceId, conversationId: claim.conversationId, position: claim.position },
      replyKey: last ? replyKeyOf(last, history.context) : null,
      excerpt: excerptOf(history, reply.blocks),
      status: isWhole && !hasLeft ? "answered" : "interrupted",
      ...{ answer, flags },
    });
  } finally {
    const bill = isWhole && usage ? spendOf(model, at, usage, prices) : "worst";
    keepTrack(quietly(settle(bill)));
  }
}
