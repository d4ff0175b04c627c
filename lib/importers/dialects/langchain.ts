import type { CallFacts } from "@/lib/trace/builder";
import type { Usage } from "@/lib/trace/usage";
import { count, type Fields, fields, isFields, list, text } from "../fields";
import { chatFacts } from "./openai-chat";
import { inclusiveUsage, parts } from "./shared";

const ROLES = new Map([
  ["human", "user"],
  ["ai", "assistant"],
  ["system", "system"],
  ["tool", "tool"],
  ["function", "function"],
]);

/** A LangChain message, in its constructor, stored or flat form, as a chat message. Null for anything else. */
export function fromLangChain(message: Fields): Fields | null {
  const name = text(message.type === "constructor" ? list(message.id).at(-1) : message.type);
  const body = fields(message.kwargs ?? message.data ?? message);
  const role = ROLES.get(name?.replace(/Message(Chunk)?$/, "").toLowerCase() ?? "");
  if (!role || !("content" in body) || "role" in message) return null;
  const extra = fields(body.additional_kwargs);
  const calls = [...list(body.tool_calls), ...list(body.invalid_tool_calls)];
  return {
    ...body,
    type: undefined,
    role,
    // The content of a reply repeats its tool calls in the provider's own form.
    content:
      calls.length > 0
        ? parts(body.content).filter((part) => !/^(tool_use|tool_call|function_call)$/.test(text(part.type) ?? ""))
        : body.content,
    reasoning_content: extra.reasoning_content,
    tool_calls: calls.length > 0 ? calls : extra.tool_calls,
  };
}

/** What a LangChain reply says of its call. */
export function langChainFacts(message: Fields): CallFacts {
  const response = fields(message.response_metadata);
  return {
    id: text(response.id) ?? text(message.id),
    model: text(response.model_name ?? response.model),
    at: null,
    usage: isFields(message.usage_metadata)
      ? langChainUsage(message.usage_metadata)
      : chatFacts({ usage: response.token_usage }).usage,
    loggedCostUsd: null,
  };
}

/** LangChain's input count includes the cached tokens, whatever the provider. */
function langChainUsage(metadata: Fields): Usage | null {
  const details = fields(metadata.input_token_details);
  const long = count(details, "ephemeral_1h_input_tokens") ?? 0;
  // Where the writes are split by lifetime, their total may be left at zero.
  const split = long + (count(details, "ephemeral_5m_input_tokens") ?? 0);
  const cacheWrite = split > 0 ? split : count(details, "cache_creation");
  const usage = inclusiveUsage(
    metadata,
    { prompt: "input_tokens", output: "output_tokens" },
    {
      cacheRead: count(details, "cache_read"),
      cacheWrite,
      reasoning: count(fields(metadata.output_token_details), "reasoning"),
    },
  );
  return usage && long > 0 ? { ...usage, cacheWrite: split - long, cacheWriteLong: long } : usage;
}
