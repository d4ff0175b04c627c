import type { Fields } from "@/lib/engine/importers/fields";
import { describeAnswer, describeFailure } from "@/lib/engine/models/failure";
import { paying } from "@/lib/engine/models/paying";
import type { TextStore } from "@/lib/engine/models/store";
import { ModelError, type ModelReply } from "@/lib/engine/models/types";
import { idsOf } from "@/lib/engine/strategies/history";
import { KEEP_REQUESTS } from "@/lib/engine/strategies/writing/prompts";
import type { ChosenModel } from "@/lib/engine/strategies/writing/write";
import { modelRules } from "@/lib/engine/trace/model-rules";
import { promptBlock } from "@/lib/engine/trace/prompt-block";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import { textTokens } from "@/lib/engine/trace/tokens";
import type { Place } from "@/lib/gateway/apply";
import type { History } from "@/lib/gateway/history";
import { unmarked } from "@/lib/gateway/markers";
import { render } from "@/lib/gateway/render";
import { readReply } from "@/lib/gateway/reply";
import type { WriterExchange } from "@/lib/gateway/trace";
import { ADDED_LIMIT_TOKENS, outputLimit } from "@/lib/gateway/worst";
import { storedCap } from "../written/allowance";
import type { Call } from "./call";
import { readRefusal } from "./forward";

/** Below the id of any written block. */
const INSTRUCTION_ID = -(2 ** 30);

const instructionFor = (budgetTokens: number) =>
  `Pause the work, call no tool, and summarise this conversation. You will go on from your summary and the newest steps, and see nothing else of it. Keep ${KEEP_REQUESTS}every identifier, number and result that you may need, and leave out what has since been undone. Write at most ${budgetTokens} tokens, and nothing but the text itself.`;

/** No writer was chosen but the agent's own model, and that has a cache. */
export function writesInPlace({ experiment: { agent }, history }: Call, writer: ChosenModel): boolean {
  const isAgent = writer.connection.id === agent.connection.id && writer.model === agent.model;
  return isAgent && Object.keys(writer.settings).length === 0 && modelRules(history.model).cache !== null;
}

/** The request keeps the agent's limit on output, since thinking may need it, so the budget is enforced afterwards. */
function within(text: string, budgetTokens: number): string {
  return text.slice(0, Math.ceil((text.length * budgetTokens) / (textTokens(text) || 1))).toWellFormed();
}

async function sendOnce({ history, upstream }: Call, json: string, budgetTokens: number): Promise<ModelReply> {
  const { send, apiKey } = upstream;
  const at = Date.now();
  try {
    const response = await send(json, new AbortController().signal);
    if (!response.ok) throw describeAnswer(response.status, (await readRefusal(response, apiKey)).text, "", apiKey);
    const isStream = response.headers.get("content-type")?.includes("text/event-stream") ?? false;
    const { blocks, facts, isWhole } = readReply(history, await response.text(), isStream);
    if (!isWhole) throw new ModelError("The summary did not arrive whole.", "provider", { isLost: true, retry: true });
    // A model that calls a tool has gone on with its work, and its text is no summary.
    const said = blocks.some(({ kind }) => kind === "tool-call") ? [] : blocks.filter(({ kind }) => kind === "text");
    const text = within(maskSecrets(said.map(({ text }) => text).join("\n")).text, budgetTokens);
    const { usage, model } = facts;
    const [parts, latencyMs] = [[{ type: "text" as const, text }], Date.now() - at];
    return { parts, reasoningSealed: false, usage, model: model ?? history.model, at, latencyMs };
  } catch (thrown) {
    throw describeFailure(thrown, apiKey);
  }
}

/** The newest step is not written to the cache, since the summary is about to change all that is before it. */
function withInstruction(history: History, { prompt, origins, traits }: Place, text: string): Fields {
  const step = history.pieces.at(-1)?.step ?? 0;
  const newest = history.pieces.find((piece) => piece.step === step)?.message ?? 0;
  const messages = history.messages.map((message, at) => (at < newest ? message : unmarked(message)));
  const blocks = [...prompt.blocks, promptBlock({ id: INSTRUCTION_ID, kind: "user", text, tokens: 0, step })];
  const breakpoints = idsOf(prompt.blocks.slice(0, prompt.startOfStep(step)).slice(-1));
  const { body } = render({ ...history, messages }, { blocks, origins, breakpoints }, traits);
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
