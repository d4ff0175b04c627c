import { anthropicUsage } from "@/lib/engine/importers/dialects/anthropic";
import { settleUsage } from "@/lib/engine/importers/dialects/counts";
import { geminiUsage } from "@/lib/engine/importers/dialects/gemini";
import { openAiUsage } from "@/lib/engine/importers/dialects/openai-usage";
import { FieldError } from "@/lib/engine/importers/error";
import { fields, structured } from "@/lib/engine/importers/fields";
import { sumKnown, type Usage } from "@/lib/engine/trace/usage";
import type { Content, Generated, Message, StreamPart } from "./sdk";

/** What a model said in one call. A stream that broke off has no usage and no reason. */
export type Reply = Pick<Generated, "content" | "providerMetadata" | "response"> &
  Partial<Pick<Generated, "usage" | "finishReason">>;

type Said = Extract<Content, { type: "text" | "reasoning" }>;

/** Adds a stream's part to the reply that it is making. */
export function collector(reply: Reply): (part: StreamPart) => void {
  const open = new Map<string, Said>();
  return (part) => {
    switch (part.type) {
      case "text-start":
      case "text-delta":
      case "text-end":
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end": {
        const type = part.type.startsWith("text") ? "text" : "reasoning";
        const known = part.type.endsWith("start") ? undefined : open.get(type + part.id);
        const said: Said = known ?? { type, text: "" };
        if (!known) reply.content.push(said);
        open.set(type + part.id, said);
        if ("delta" in part) said.text += part.delta;
        said.providerMetadata = part.providerMetadata ?? said.providerMetadata;
        return;
      }
      case "tool-call":
      case "tool-result":
      case "file":
        return void reply.content.push(part);
      case "response-metadata":
        reply.response = { id: part.id ?? reply.response?.id, modelId: part.modelId ?? reply.response?.modelId };
        return;
      case "finish":
        Object.assign(reply, {
          usage: part.usage,
          finishReason: part.finishReason,
          providerMetadata: part.providerMetadata,
        });
    }
  };
}

/** A reply as the AI SDK would send it back. */
export function toMessage(content: Content[]): Extract<Message, { role: "assistant" }> {
  const parts = content.flatMap(
    ({ providerMetadata: providerOptions, ...part }): ReturnType<typeof toMessage>["content"] => {
      if (part.type === "source" || part.type === "tool-approval-request") return [];
      if (part.type === "text" && part.text === "") return [];
      if (part.type === "tool-call") return [{ ...part, input: structured(part.input || "{}"), providerOptions }];
      if (part.type !== "tool-result") return [{ ...part, providerOptions }];
      const { type, toolCallId, toolName, result: value, isError } = part;
      const output =
        typeof value === "string"
          ? { type: "text" as const, value }
          : { type: isError ? ("error-json" as const) : ("json" as const), value };
      return [{ type, toolCallId, toolName, output, providerOptions }];
    },
  );
  return { role: "assistant", content: parts };
}

/** The provider's own counts tell what the AI SDK's do not: a cache write's lifetime, the tier, audio and searches. */
export function usageOf({ usage, providerMetadata = {}, response }: Reply, model: string): Usage | null {
  if (!usage) return null;
  const { raw = {}, inputTokens, outputTokens } = usage;
  const [stated = {}] = Object.values(providerMetadata);
  try {
    if ("promptTokenCount" in raw) return geminiUsage(raw, stated, model);
    if ("input_tokens" in raw && "cache_read_input_tokens" in raw) return anthropicUsage(raw);
    if ("input_tokens_details" in raw || "prompt_tokens" in raw)
      return openAiUsage({ ...stated, ...fields(response?.body), usage: raw, model });
  } catch (error) {
    // Counts that contradict each other are unknown.
    if (error instanceof FieldError) return null;
    throw error;
  }
  const { total: input = null, cacheRead = null, cacheWrite = null } = inputTokens;
  const { total: output = null, reasoning = null } = outputTokens;
  return settleUsage({ input, cacheRead, cacheWrite, output, reasoning });
}

/** The usage of several calls that the app sees as one. */
export function totalUsage(all: Generated["usage"][]): Generated["usage"] {
  const [only] = all;
  if (only && all.length === 1) return only;
  const add = (count: (usage: Generated["usage"]) => number | undefined) =>
    sumKnown(all.map((usage) => count(usage) ?? null)) ?? undefined;
  const input = (key: keyof Generated["usage"]["inputTokens"]) => add(({ inputTokens }) => inputTokens[key]);
  const output = (key: keyof Generated["usage"]["outputTokens"]) => add(({ outputTokens }) => outputTokens[key]);
  return {
    inputTokens: {
      total: input("total"),
      noCache: input("noCache"),
      cacheRead: input("cacheRead"),
      cacheWrite: input("cacheWrite"),
    },
    outputTokens: { total: output("total"), text: output("text"), reasoning: output("reasoning") },
  };
}
