import { flatMap } from "@/lib/engine/lists";
import type { Draft } from "@/lib/engine/trace/builder";
import {
  type Pass,
  plainUsage,
  promptTokens,
  type Service,
  sumKnown,
  sumTotals,
  toTotals,
  type Usage,
} from "@/lib/engine/trace/usage";
import { count, type Fields, fields, fieldsIn, jsonText, text } from "../fields";
import { settleUsage } from "./counts";
import { searchesOf, served, serviceOf } from "./service";
import { contentBlocks, parts, resultBlocks, sealedReasoning, toolCall } from "./shared";

/** The blocks of one Anthropic Messages message. */
export function anthropicBlocks(content: unknown, role: "user" | "assistant"): Draft[] {
  return flatMap(parts(content), (part) => partBlocks(part, role));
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
  const service = serviceOf(usage);
  const iterations = fieldsIn(usage.iterations);
  if (iterations.length === 0) return served(tokensOf(usage), service, searchesOf(usage));
  const answering = iterations.some(({ type }) => type === "fallback_message") ? "fallback_message" : "message";
  const rounds = iterations.filter(({ type }) => type === answering).flatMap((round) => tokensOf(round) ?? []);
  const passes = iterations.flatMap((iteration) => (iteration.type === answering ? [] : passOf(iteration, service)));
  let own = tokensOf(usage);
  const last = rounds.at(-1);
  // The counts of a loop over the provider's tools are the sum of its rounds. Only the last is the context's size.
  if (own && last && rounds.length > 1 && isSum(own, rounds)) {
    own = { ...last, reasoning: own.reasoning === null ? null : Math.min(own.reasoning, last.output) };
    for (const round of rounds.slice(0, -1))
      passes.push({ kind: "side", model: null, usage: { ...round, ...service } });
  }
  if (passes.length === 0) return served(own, service, searchesOf(usage));
  // A request that stops after its compaction has no counts of its own.
  return served({ ...(own ?? plainUsage(0, 0)), passes }, service, searchesOf(usage));
}

function tokensOf(usage: Fields): Usage | null {
  const lifetimes = fields(usage.cache_creation);
  const long = count(lifetimes, "ephemeral_1h_input_tokens");
  const split = sumKnown([long, count(lifetimes, "ephemeral_5m_input_tokens")]);
  const cacheWrite = count(usage, "cache_creation_input_tokens") ?? split;
  return settleUsage(
    {
      input: count(usage, "input_tokens"),
      output: count(usage, "output_tokens"),
      total: count(usage, "total_tokens"),
      cacheRead: count(usage, "cache_read_input_tokens"),
      cacheWrite,
      cacheWriteLong: Math.min(long ?? 0, cacheWrite ?? 0),
      reasoning: count(fields(usage.output_tokens_details), "thinking_tokens"),
    },
    { cacheApart: true },
  );
}

function isSum(whole: Usage, rounds: Usage[]): boolean {
  const sum = sumTotals(rounds.map(toTotals));
  return sum?.input === promptTokens(whole) && sum.output === whole.output;
}

/** A compaction, an advisor's answer, or an attempt that was declined, which is mostly free if it wrote nothing. */
function passOf(iteration: Fields, { speed, ...service }: Service): Pass[] {
  const usage = tokensOf(iteration);
  if (!usage || (iteration.type === "message" && usage.output === 0)) return [];
  const model = text(iteration.model);
  const kind = iteration.type === "compaction" ? "compaction" : "side";
  // Fast mode is a setting of the request's own model.
  return [{ kind, model, usage: { ...usage, ...service, ...(speed && model === null && { speed }) } }];
}
