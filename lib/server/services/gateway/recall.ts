import { eq, like, max } from "drizzle-orm";
import { conversationCalls as calls } from "@/db/schema/experiments";
import { writtenTexts } from "@/db/schema/written";
import { RECALL_ROUNDS } from "@/lib/engine/strategies/recall/answer";
import { parseSpec, withRecall } from "@/lib/engine/strategies/spec";
import { readHistory } from "@/lib/gateway/history";
import { signsOf } from "@/lib/gateway/match";
import { type Part, type RecallApi, shownOf } from "@/lib/gateway/recall/api";
import { anchorsOf, type Round, roundOf } from "@/lib/gateway/recall/hidden";
import { recallApiOf } from "@/lib/gateway/recall/registry";
import { restore } from "@/lib/gateway/recall/restore";
import { namesRecall, splice } from "@/lib/gateway/recall/splice";
import { found, ServiceError } from "../error";
import { own } from "../own";
import { ownStore, textsOf } from "../written/store";
import type { Call } from "./call";
import { type Claim, isCall } from "./claim";
import { promptly } from "./patience";
import { quietly } from "./record";

/** The start of the key of a reply's rounds. */
const ROUNDS = "recall ";

/** An arm's strategy for this request, and the history to apply it to: with the recall tool, if it can be offered. */
export async function withRecallTool(call: Call, spec: string) {
  const { context, history, claim, flags } = call;
  const [strategy, api] = [parseSpec(withRecall(spec)), recallApiOf(history.dialect)];
  const isOwn = () => history.pieces.some(({ draft }) => draft.kind === "tools" && namesRecall(draft.text));
  const offering = strategy.traits.recalls && !isOwn() && api?.offer(history.body);
  if (!api || !offering) return { strategy: parseSpec(withRecall(spec, false)), history };

  const isRounds = like(writtenTexts.key, `${ROUNDS}%`);
  const rows = claim.hasTexts === false ? [] : await textsOf(context, claim.conversationId, isRounds);
  const earlier = new Map<string, Round[]>(rows.map(({ key, json }) => [key.slice(ROUNDS.length), JSON.parse(json)]));
  call.recalled ??= [];
  const isWithdrawn = call.recalled.length >= RECALL_ROUNDS;
  if (isWithdrawn) flags.push({ kind: "recall-limit" });
  return {
    strategy,
    history: restore(history, isWithdrawn ? history.body : offering, api, { earlier, now: call.recalled }),
  };
}

/** A further call for the same request of the agent's. Of two that want one place, one looks again. */
async function claimNext({ context, claim }: Call): Promise<Claim> {
  const rows = own(context, calls);
  const { experimentId, conversationId, thread, head } = calls;
  const row = found(await rows.select({ experimentId, conversationId, thread, head }, isCall(claim)), "call");
  for (;;) {
    const [latest] = await rows.select({ position: max(calls.position) }, eq(conversationId, claim.conversationId));
    const position = (latest?.position ?? 0) + 1;
    if (await rows.addNew([{ ...row, position, flags: [] }])) return { ...claim, position, next: undefined };
  }
}

/** Stores where the recalls stood, and lets the agent's next request find the call by the reply that it was given. */
async function keep({ context, claim, history, flags }: Call, api: RecallApi, replies: Part[][]): Promise<void> {
  const { dialect, body, model, messages, pieces } = history;
  const reply = api.replyOf(shownOf(replies));
  const next = readHistory(dialect, { ...body, [dialect.list]: [...messages, ...reply] }, model);
  const anchor = anchorsOf(next).get((pieces.at(-1)?.step ?? 0) + 1);
  if (!anchor) return;
  await context.db
    .update(calls)
    .set({ replyKey: signsOf(next).replies[0]?.key })
    .where(isCall(claim));
  // What the provider has refused once, it would refuse in every later request.
  if (flags.some(({ kind }) => kind === "edit-refused")) return;
  const { conversationId } = claim;
  await ownStore(context, { conversationId }).keep(ROUNDS + anchor, JSON.stringify(replies.map(roundOf)));
}

/** Sends a call, and one more for as long as the model only recalls. Each is held under the cap and recorded. */
export async function answeringRecalls(
  first: Call,
  send: (call: Call) => Promise<Response>,
  sendOriginal: (fault: unknown) => Promise<Response>,
): Promise<Response> {
  const response = await send(first);
  const { dialect } = first.history;
  const api = first.recalled && response.ok && recallApiOf(dialect);
  if (!api) return response;
  let call = first;
  return splice(response, {
    api,
    dialect,
    async again(recalled) {
      if (call.signal.aborted) throw new ServiceError("invalid", "The agent hung up.");
      try {
        call = { ...call, claim: await promptly(claimNext(call)), flags: [], recalled };
      } catch (fault) {
        return sendOriginal(fault);
      }
      return send(call);
    },
    keep: (replies) => quietly(keep(call, api, replies)),
  });
}
