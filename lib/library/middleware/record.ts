import { fields } from "@/lib/engine/importers/fields";
import { BAD_KEY, NO_CREDIT } from "@/lib/engine/models/account";
import { billedName } from "@/lib/engine/models/billed";
import { asCommand, isAction, type Keyed, replyKeyOf } from "@/lib/gateway/history";
import { isRefusal } from "./attempt";
import { BYTES } from "./conversations";
import { aiSdk } from "./layout";
import { type Reply, toMessage, usageOf } from "./reply";
import { detailOf } from "./report";
import type { Step } from "./step";

/** Each block is held once, and so is its key, which every later prompt repeats. */
function keysOf({ conversation }: Step, sent: readonly Keyed[]): string[] {
  conversation.bytes += BYTES.reference * sent.length;
  return sent.map(({ key, draft }) => {
    const known = conversation.blocks.get(key);
    if (known) return known.key;
    conversation.blocks.set(key, { key, draft });
    conversation.bytes += BYTES.entry + BYTES.character * draft.text.length;
    return key;
  });
}

/** The request itself was wrong, as one is that overflows the model's window. */
const isOwnFault = (error: unknown) =>
  isRefusal(error) && ![NO_CREDIT, BAD_KEY].some((words) => words.test(`${fields(error).responseBody}`));

export function recordFailure({ call, params, conversation, settings }: Step, error: unknown): void {
  call.status = "failed";
  if (!params.abortSignal?.aborted && !isOwnFault(error))
    call.flags.push({ kind: "provider-failed", detail: detailOf(error) });
  settings.outbox?.changed(conversation);
}

/** Notes a reply, by which the next request is known. `hasLeft`: the app stopped reading it. It never throws. */
export function recordReply(step: Step, sent: readonly Keyed[], at: number, reply: Reply, hasLeft = false): void {
  const { call, history, conversation, settings } = step;
  const isWhole = reply.finishReason !== undefined && reply.finishReason.unified !== "error";
  call.status = isWhole ? "answered" : "interrupted";
  try {
    const said = aiSdk.read(toMessage(reply.content), false, history.model);
    const blocks = said.map(({ draft }) => asCommand(history.pieces, draft));
    const last = blocks.findLast(isAction);
    call.replyKey = last ? replyKeyOf(last, history.context) : null;
    if (!settings.outbox) return;

    const model = billedName(settings.outbox.prices, history.model, {
      model: reply.response?.modelId || history.model,
      at,
    });
    const usage = usageOf(reply, model);
    if (!isWhole) call.flags.push({ kind: "interrupted" });
    if (!isWhole && !hasLeft) call.flags.push({ kind: "provider-failed" });
    const facts = { id: reply.response?.id ?? null, model, at, usage, latencyMs: Date.now() - at, loggedCostUsd: null };
    call.answer = { prompt: keysOf(step, sent), reply: blocks, facts, scale: 1 };
    for (const { text } of blocks) conversation.bytes += BYTES.entry + BYTES.character * text.length;
    settings.outbox.changed(conversation);
  } catch (error) {
    settings.report("trace-failed", error);
  }
}
