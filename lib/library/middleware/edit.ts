import type { Strategy } from "@/lib/engine/strategies/spec";
import { modelRules } from "@/lib/engine/trace/model-rules";
import { USUAL_SCALE } from "@/lib/engine/trace/scale";
import { textTokens } from "@/lib/engine/trace/tokens";
import { applyStrategy, type Host } from "@/lib/gateway/apply";
import { isUnchanged, objectionTo } from "@/lib/gateway/arms";
import type { Laid } from "@/lib/gateway/dialects/dialect";
import { type Keyed, readHistory } from "@/lib/gateway/history";
import { askingForPatch } from "@/lib/gateway/patch";
import { render } from "@/lib/gateway/render";
import { withBreakpoints } from "./breakpoints";
import { BYTES } from "./conversations";
import { aiSdk } from "./layout";
import { offeringRecall } from "./recall";
import type { Params } from "./sdk";
import { raise, type Step } from "./step";
import { WriterError, writerFor } from "./writer";

/** A request to send, and the blocks in it. */
export interface Attempt {
  params: Params;
  sent: readonly Keyed[];
}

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

async function applied(step: Step, strategy: Strategy, offersRecall: boolean) {
  const { model } = step.history;
  const { previousResponseId, conversation } = step.params.providerOptions?.openai ?? {};
  if (previousResponseId ?? conversation)
    throw new Error("With previousResponseId or conversation, OpenAI holds history that a strategy cannot reach.");
  const objection = await objectionTo(strategy, model);
  if (objection) throw new Error(objection);

  const params = offersRecall ? offeringRecall(step.params) : step.params;
  const history = offersRecall ? historyOf(params, model) : step.history;
  const left = askingForPatch(
    history,
    await applyStrategy(strategy, history, hostFor(step)),
    strategy,
    step.settings.schema,
  );
  let wanted: number[] = [];
  function finish(laid: Laid[]) {
    wanted = laid.flatMap(({ isBreakpoint }, at) => (isBreakpoint ? at : []));
    return laid.map(({ message }) => message);
  }
  const { body, sent } = render({ ...history, dialect: { ...aiSdk, finish } }, left, strategy.traits);
  return { params: { ...params, prompt: (body?.prompt ?? params.prompt) as Params["prompt"] }, sent, wanted };
}

/** The request as the strategy leaves it. If that fails, it has the app's own messages. */
export async function editRequest(step: Step, strategy: Strategy, offersRecall: boolean): Promise<Attempt> {
  const { settings, history } = step;
  let edited = { params: step.params, sent: history.pieces as readonly Keyed[], wanted: [] as number[] };
  let traits = {};
  try {
    if (!isUnchanged(strategy)) edited = await applied(step, strategy, offersRecall);
    traits = strategy.traits;
  } catch (error) {
    step.params.abortSignal?.throwIfAborted();
    raise(step, error instanceof WriterError ? "writer-unavailable" : "strategy-failed", error);
  }
  const { params, sent, wanted } = edited;
  return { params: settings.breakpoints ? withBreakpoints(params, history.model, wanted, traits) : params, sent };
}
