import type { Draft } from "@/lib/trace/builder";
import type { Usage } from "@/lib/trace/usage";
import { count, type Fields, fields, jsonText, text } from "../fields";
import { contentBlocks, parts, resultBlocks, sealedReasoning, toolCall, unlessZero } from "./shared";

/** The blocks of one Anthropic Messages message. */
export function anthropicBlocks(content: unknown, role: "user" | "assistant"): Draft[] {
  const drafts: Draft[] = [];
  for (const part of parts(content)) for (const draft of partBlocks(part, role)) drafts.push(draft);
  return drafts;
}

function partBlocks(part: Fields, role: "user" | "assistant"): Draft[] {
  const type = text(part.type) ?? "";
  if (type === "thinking" || type === "redacted_thinking") return [thinking(part)];
  // The endings also cover the provider's own tools, such as server_tool_use and web_search_tool_result.
  if (type.endsWith("tool_use")) return [toolCall(part.name, jsonText(part.input), part.id)];
  if (type === "tool_result") return resultBlocks(part.content, part.tool_use_id);
  if (type.endsWith("_tool_result")) return resultBlocks(readable(part.content), part.tool_use_id);
  return contentBlocks([part], role === "user" ? "user" : "text");
}

function thinking(part: Fields): Draft {
  const body = text(part.thinking) ?? "";
  // Other providers serve this API too, and leave their reasoning unsigned.
  return part.signature || body === "" ? sealedReasoning(body) : { kind: "reasoning", text: body };
}

function readable(content: unknown): string | undefined {
  return JSON.stringify(content, (key, value) => (key === "encrypted_content" ? undefined : value));
}

/** Whether a response's usage is in Anthropic's convention. LiteLLM adds Anthropic's names to OpenAI's. */
export function hasAnthropicUsage(response: Fields): boolean {
  const usage = fields(response.usage);
  return "input_tokens" in usage && ("stop_reason" in response || "cache_read_input_tokens" in usage);
}

/** Anthropic's `input_tokens` is only what the cache neither read nor wrote. */
export function anthropicUsage(value: unknown): Usage | null {
  const usage = fields(value);
  const uncached = count(usage, "input_tokens");
  if (uncached === null) return null;
  const lifetimes = fields(usage.cache_creation);
  const long = count(lifetimes, "ephemeral_1h_input_tokens") ?? 0;
  const short = count(lifetimes, "ephemeral_5m_input_tokens");
  const written = count(usage, "cache_creation_input_tokens") ?? (short === null && !long ? null : (short ?? 0) + long);
  const cacheWriteLong = Math.min(long, written ?? 0);
  return unlessZero({
    uncached,
    cacheRead: count(usage, "cache_read_input_tokens"),
    cacheWrite: written === null ? null : written - cacheWriteLong,
    cacheWriteLong,
    output: count(usage, "output_tokens") ?? 0,
    reasoning: count(fields(usage.output_tokens_details), "thinking_tokens"),
  });
}
