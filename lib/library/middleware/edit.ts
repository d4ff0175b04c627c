import type { Strategy } from "@/lib/engine/strategies/spec";
import { modelRules } from "@/lib/engine/trace/model-rules";
import { USUAL_SCALE } from "@/lib/engine/trace/scale";
import { textTokens } from "@/lib/engine/trace/tokens";
import { applyStrategy, type Host } from "@/lib/gateway/apply";
import { isUnchanged, objectionTo } from "@/lib/gateway/arms";
import { readHistory } from "@/lib/gateway/history";
import { askingForPatch } from "@/lib/gateway/patch";
import { type Attempt, attemptAt } from "./attempt";
import { BYTES } from "./conversations";
import { aiSdk } from "./layout";
import { offeringRecall } from "./recall";
import type { Params } from "./sdk";
import { raise, type Step } from "./step";
import { writerFor } from "./writer";
import { WriterError } from "./writer-calls";

export const historyOf = ({ prompt, tools }: Params, model: string) => readHistory(aiSdk, { prompt, tools }, model);

function hostFor(step: Step): Host {
  const { conversation } = step;
  // A fixed scale, so that another process would decide the same.
  const scale = USUAL_SCALE[modelRules(step.history.model).tokenizer];
  return {
    tokensOf({ key, draft }) {
      if (!conversation.sizes.has(key)) {
        conversation.sizes.set(key, draft.tokens ?? textTokens(draft.text));
        conversation.bytes += BYTES.entry;
      }
      return Math.round((conversation.sizes.get(key) ?? 0) * scale);
    },
    idleSecondsAt: ({ head }) => conversation.pauses.get(head) ?? null,
    write: writerFor(step, scale),
  };
}

async function underStrategy(given: Step, strategy: Strategy, offersRecall: boolean): Promise<Attempt> {
  const { model } = given.history;
  const { previousResponseId, conversation } = given.params.providerOptions?.openai ?? {};
  if (previousResponseId ?? conversation)
    throw new Error("With previousResponseId or conversation, OpenAI holds history that a strategy cannot reach.");
  const objection = await objectionTo(strategy, model);
  if (objection) throw new Error(objection);

  const params = offersRecall ? offeringRecall(given.params) : null;
  const step = params ? { ...given, params, history: historyOf(params, model) } : given;
  const applied = await applyStrategy(strategy, step.history, hostFor(step));
  return attemptAt(step, askingForPatch(step.history, applied, strategy, step.settings.schema), strategy.traits);
}

/** The request as the strategy leaves it. If that fails, it has the app's own messages. */
export async function editRequest(step: Step, strategy: Strategy, offersRecall: boolean): Promise<Attempt> {
  try {
    if (!isUnchanged(strategy)) return await underStrategy(step, strategy, offersRecall);
  } catch (error) {
    step.params.abortSignal?.throwIfAborted();
    raise(step, error instanceof WriterError ? "writer-unavailable" : "strategy-failed", error);
  }
  return attemptAt(step, null);
}
