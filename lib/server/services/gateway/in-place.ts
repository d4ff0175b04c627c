import type { Fields } from "@/lib/engine/importers/fields";
import { describeAnswer, describeFailure } from "@/lib/engine/models/failure";
import { paying } from "@/lib/engine/models/paying";
import type { TextStore } from "@/lib/engine/models/store";
import { ModelError, type ModelReply } from "@/lib/engine/models/types";
import type { ChosenModel } from "@/lib/engine/strategies/writing/write";
import { modelRules } from "@/lib/engine/trace/model-rules";
import type { Place } from "@/lib/gateway/apply";
import type { History } from "@/lib/gateway/history";
import { instructed, instructionFor, summaryIn } from "@/lib/gateway/in-place";
import { unmarked } from "@/lib/gateway/markers";
import { render } from "@/lib/gateway/render";
import { readReply } from "@/lib/gateway/reply";
import type { WriterExchange } from "@/lib/gateway/trace";
import { ADDED_LIMIT_TOKENS, outputLimit } from "@/lib/gateway/worst";
import { storedCap } from "../written/allowance";
import type { Call } from "./call";
import { readRefusal } from "./forward";

/** No writer was chosen but the agent's own model, which has a cache, and this request leaves it free to write enough. */
export function writesInPlace(
  { experiment: { agent }, history }: Call,
  writer: ChosenModel,
  budgetTokens: number,
): boolean {
  if (history.dialect.isForced(history.body) || (outputLimit(history) ?? Infinity) < budgetTokens) return false;
  const isAgent = writer.connection.id === agent.connection.id && writer.model === agent.model;
  return isAgent && Object.keys(writer.settings).length === 0 && modelRules(history.model).cache !== null;
}

async function sendOnce({ history, upstream }: Call, json: string, budgetTokens: number): Promise<ModelReply> {
  const { send, apiKey } = upstream;
  const at = Date.now();
  try {
    const response = await send(Buffer.from(json), new AbortController().signal);
    if (!response.ok) throw describeAnswer(response.status, (await readRefusal(response, apiKey)).text, "", apiKey);
    const isStream = response.headers.get("content-type")?.includes("text/event-stream") ?? false;
    const { blocks, facts, isWhole } = readReply(history, await response.text(), isStream);
    if (!isWhole) throw new ModelError("The summary did not arrive whole.", "provider", { isLost: true, retry: true });
    const text = summaryIn(blocks, budgetTokens);
    const { usage, model } = facts;
    const [parts, latencyMs] = [[{ type: "text" as const, text }], Date.now() - at];
    return { parts, reasoningSealed: false, usage, model: model ?? history.model, at, latencyMs };
  } catch (thrown) {
    throw describeFailure(thrown, apiKey);
  }
}

/** The newest step is not written to the cache, since the summary is about to change all that is before it. */
function withInstruction(history: History, place: Place, text: string): Fields {
  const step = history.pieces.at(-1)?.step ?? 0;
  const newest = history.pieces.find((piece) => piece.step === step)?.message ?? 0;
  const messages = history.messages.map((message, at) => (at < newest ? message : unmarked(message)));
  const { body } = render({ ...history, messages }, instructed(place, step, text), place.traits);
  return { ...body, cache_control: undefined };
}

/**
 * Asks for a summary at the end of the agent's own request, as the strategy has it so far, so that the history is read
 * from the agent's cache. Null if the provider refuses that request.
 */
export async function summariseInPlace(
  call: Call,
  place: Place,
  { budgetTokens, key, store }: { budgetTokens: number; key: string; store: TextStore },
): Promise<WriterExchange | null> {
  const { context, experiment, history, prices, signal } = call;
  const { dialect, model } = history;
  const content = instructionFor(budgetTokens);
  const body = withInstruction(history, place, content);
  const limit = outputLimit(history);
  const added = [limit ? null : dialect.limiting(body, ADDED_LIMIT_TOKENS)[0], dialect.askingForUsage?.(body)];
  const json = JSON.stringify({ ...body, ...Object.fromEntries(added.filter((field) => !!field)) });

  const hold = storedCap(context, experiment.id, experiment.agent.connection);
  const client = paying(
    { model, send: () => sendOnce(call, json, budgetTokens) },
    { hold, prices, store, stop: signal },
  );
  const asking = (content: string) => ({
    messages: [{ role: "user" as const, content }],
    cacheAfter: [],
    maxOutputTokens: limit ?? ADDED_LIMIT_TOKENS,
  });
  try {
    // The cap goes by the whole body, and the trace keeps only what was added to it.
    return { request: asking(content), reply: await client.call(asking(json), key) };
  } catch (error) {
    if (error instanceof ModelError && error.scope === "request") return null;
    throw error;
  }
}
