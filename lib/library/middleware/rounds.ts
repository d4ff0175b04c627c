import { RECALL_ROUNDS } from "@/lib/engine/strategies/recall/answer";
import { checkOptions } from "../options";
import { type Attempt, isRefusal } from "./attempt";
import type { Conversation } from "./conversations";
import { editRequest, historyOf } from "./edit";
import { type ConversationOptions, conversationOptions } from "./options";
import { asAnswered, canOfferRecall, recallResults, unfolded } from "./recall";
import { recordFailure, recordReply } from "./record";
import { type Reply, toMessage } from "./reply";
import type { Content, Model, Params, StreamPart } from "./sdk";
import { raise, type Settings, type Step } from "./step";

/** A call that the provider has taken. */
export interface Round<Result> {
  result: Result;
  /** A part of the reply as the app is to get it. */
  show<Part extends Content | StreamPart>(part: Part): Part;
  /** Records the reply and answers its recalls. With `next`, it did nothing else, and the model is to be asked again. */
  close(
    reply: Reply,
    hasLeft?: boolean,
  ): { results: ReturnType<typeof recallResults>; next?: () => Promise<Round<Result>> };
}

type Send<Result> = (params: Params) => PromiseLike<Result>;

/** Sends the edited request, and the app's own if the provider refuses that. */
async function sendEdited<Result>(step: Step, attempt: Attempt, send: Send<Result>) {
  const sending = async ({ params, sent }: Attempt) => ({ sent, at: Date.now(), result: await send(params) });
  try {
    return await sending(attempt);
  } catch (error) {
    if (attempt.params === step.params || !isRefusal(error)) throw error;
    const taken = await sending({ params: step.params, sent: step.history.pieces });
    // Only now is the edit known to be the cause.
    raise(step, "edit-refused", error);
    return taken;
  }
}

/** Makes the first call for a request of the app's. */
export async function firstRound<Result>(
  settings: Settings,
  model: Model,
  given: Params,
  send: Send<Result>,
): Promise<Round<Result>> {
  const { turnweigh: labels = {}, ...providerOptions } = given.providerOptions ?? {};
  const request = { ...given, ...(given.providerOptions && { providerOptions }) };
  const strategy = settings.strategies[canOfferRecall(request) ? "recalling" : "plain"];
  const recalls = strategy.traits.recalls === true;
  let named: ConversationOptions = {};
  try {
    checkOptions("providerOptions.turnweigh", conversationOptions, labels);
    named = JSON.parse(JSON.stringify(labels));
  } catch (error) {
    settings.report("trace-failed", error);
  }

  async function round(prompt: Params["prompt"], count: number, within?: Conversation): Promise<Round<Result>> {
    let step: Step;
    try {
      const params = { ...request, prompt: unfolded(prompt) };
      const history = historyOf(params, model.modelId);
      step = { settings, model, params, history, ...settings.conversations.claim(history, named, within) };
    } catch (error) {
      settings.report("strategy-failed", error);
      return { result: await send({ ...request, prompt }), show: (part) => part, close: () => ({ results: [] }) };
    }
    const mayRecall = recalls && count < RECALL_ROUNDS;
    const { result, sent, at } = await editRequest(step, strategy, mayRecall)
      .then((attempt) => sendEdited(step, attempt, send))
      .catch((error) => {
        recordFailure(step, error);
        throw error;
      });
    const show: Round<Result>["show"] = (part) => (recalls ? asAnswered(part) : part);
    return {
      result,
      show,
      close(reply, hasLeft) {
        const content = reply.content.map(show);
        recordReply(step, sent, at, { ...reply, content }, hasLeft);
        const results = recalls ? recallResults(content, step.history.pieces) : [];
        const waits = content.some((part) => part.type === "tool-call" && !part.providerExecuted);
        if (results.length === 0 || waits || !mayRecall || step.call.status !== "answered") return { results };
        return {
          results,
          next: () => round([...prompt, toMessage([...content, ...results])], count + 1, step.conversation),
        };
      },
    };
  }
  return round(request.prompt, 0);
}
