import { and, eq } from "drizzle-orm";
import { storableText } from "@/db/columns";
import { allGiven, given, prepared } from "@/db/prepared";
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

/** Stores the prompt while the provider works on it, and makes sure that a trace follows even if this process dies. */
export async function recordPrompt(call: Call, { sent }: Attempt): Promise<void> {
  await (await call.blocks()).save(sent);
  await scheduleBuild(call.context, call.claim.conversationId);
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

const storeReply = prepared((db) =>
  db
    .update(calls)
    .set({
      ...allGiven("replyKey", "status", "excerpt"),
      answer: given("answer", calls.answer),
      flags: given("flags", calls.flags),
    })
    .where(and(eq(calls.conversationId, given("conversationId")), eq(calls.position, given("position")))),
);

/** One write, which the agent waits for: its next request must find this reply. The cap is settled afterwards. */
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
    const excerpt = excerptOf(history, reply.blocks);
    const signs = {
      replyKey: last ? replyKeyOf(last, history.context) : null,
      excerpt: excerpt && storableText(excerpt),
    };
    const status = isWhole && !hasLeft ? "answered" : "interrupted";
    await storeReply(context.db).execute({ ...claim, ...signs, status, answer, flags });
  } finally {
    // The embedded database would hold up the reply for as long as this takes.
    setTimeout(() => quietly(settle(isWhole && usage ? spendOf(model, at, usage, prices) : "worst")), 5);
  }
}
