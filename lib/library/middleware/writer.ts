import { contentKey } from "@/lib/engine/models/store";
import type { ModelReply } from "@/lib/engine/models/types";
import type { Rejection } from "@/lib/engine/strategies/types";
import { isAskedToPatch } from "@/lib/engine/strategies/writing/own-patch";
import type { WriterRequest } from "@/lib/engine/strategies/writing/request";
import { taskIn } from "@/lib/engine/strategies/writing/transcript";
import { isForModel, type ModelWriteRequest, writeText } from "@/lib/engine/strategies/writing/write";
import type { Host } from "@/lib/gateway/apply";
import { BYTES } from "./conversations";
import { usageOf } from "./reply";
import { detailOf } from "./report";
import type { Model, Params } from "./sdk";
import { raise, type Step } from "./step";

const NOT_WRITTEN: Rejection = { rejected: "empty", detail: "" };
/** They say where a conversation's text may go, so they hold for its summaries too. */
const CARRIED = ["store", "inferenceGeo", "zeroDataRetention", "only"];

export class WriterError extends Error {}

async function callWriter(
  model: Model,
  { messages, maxOutputTokens }: WriterRequest,
  agent: Omit<Params, "prompt">,
): Promise<ModelReply> {
  const providerOptions = Object.entries(agent.providerOptions ?? {}).map(([provider, options]) => [
    provider,
    Object.fromEntries(Object.entries(options).filter(([name]) => CARRIED.includes(name))),
  ]);
  const at = Date.now();
  const reply = await model.doGenerate({
    prompt: messages.map(({ role, content }) =>
      role === "system" ? { role, content } : { role, content: [{ type: "text", text: content }] },
    ),
    maxOutputTokens,
    providerOptions: Object.fromEntries(providerOptions),
    headers: agent.headers,
    abortSignal: agent.abortSignal,
  });
  const name = reply.response?.modelId || model.modelId;
  return {
    parts: reply.content.flatMap((part) => (part.type === "text" ? { type: part.type, text: part.text } : [])),
    ...(reply.finishReason.unified === "length" && { cutOff: true }),
    ...{ reasoningSealed: false, usage: usageOf(reply, name), model: name, at, latencyMs: Date.now() - at },
  };
}

/** By all of its sources' text, so that a text can never serve a conversation that it was not written from. */
function keyOf({ sources, ...request }: ModelWriteRequest, briefing: unknown): string {
  const blocks = request.task === "reasoning" ? [...sources, ...request.calls] : sources;
  const texts = blocks.map(({ step, text }) => [step, text]);
  return `turnweigh:${contentKey([request.task, "style" in request && request.style, request.budgetTokens, briefing, texts])}`;
}

/** Answers a strategy's requests for text. Each is paid for once in a conversation, and then never changes. */
export function writerFor(step: Step, scale: number): Host["write"] {
  const { settings, conversation, params } = step;
  const model = settings.writer ?? step.model;
  // Headers may hold a key, which is for the wrapped model's provider alone.
  const agent = settings.writer ? { ...params, headers: undefined } : params;

  async function ask(request: WriterRequest): Promise<ModelReply> {
    const reply = await callWriter(model, request, agent).catch((cause) => {
      throw new WriterError(detailOf(cause), { cause });
    });
    if (settings.outbox) {
      conversation.writer.model = model.modelId;
      conversation.writer.exchanges.push({ request, reply });
      conversation.bytes += BYTES.character * JSON.stringify([request, reply]).length;
    }
    return reply;
  }

  async function write(request: ModelWriteRequest, task: string, key: string) {
    const result = await writeText(request, { ask, scale, schema: settings.schema, task });
    const written = result?.written ?? NOT_WRITTEN;
    if (request.task === "state" && isAskedToPatch(request) && result?.exchanges.length)
      step.call.flags.push({ kind: "no-patch" });
    if ("rejected" in written) raise(step, "text-rejected", written.detail);
    try {
      await settings.store?.set(key, JSON.stringify(written));
    } catch (error) {
      // The text is paid for, and still good.
      settings.report("store-failed", error);
    }
    return written;
  }

  return async (request, { prompt, isPast }) => {
    if (!isForModel(request)) return NOT_WRITTEN;
    const task = request.task === "state" ? taskIn(prompt.blocks) : "";
    const [key, { texts }] = [keyOf(request, task && [task, settings.schema]), conversation];
    const stored = texts.has(key) ? null : await settings.store?.get(key);
    // A summary that was never sent is not worth paying for: the one that is due now covers its steps too.
    if (!texts.has(key) && !stored && isPast && request.task === "summary") return NOT_WRITTEN;
    if (!texts.has(key)) conversation.bytes += BYTES.entry + BYTES.token * request.budgetTokens;
    const writing = texts.get(key) ?? (stored ? Promise.resolve(JSON.parse(stored)) : write(request, task, key));
    texts.set(key, writing);
    return writing.catch((error) => {
      texts.delete(key);
      throw error;
    });
  };
}
