import { block, inputOf, textOf } from "./tokens";
import { type Api, type Block, Rejection, type Tokens } from "./types";

const TTL_SECONDS = 1800;

/** What Chat Completions and Responses have in common. */
export const openai: Pick<Api, "key" | "tooLong" | "error"> = {
  key: ({ headers }) => headers.authorization?.replace(/^Bearer ?/, ""),
  tooLong: (tokens, window) =>
    new Rejection(
      `Your input exceeds the context window of this model: ${tokens} tokens, of at most ${window}.`,
      400,
      "context_length_exceeded",
    ),
  error: ({ status, message, code }) => ({
    status,
    json: { error: { message, type: "invalid_request_error", param: null, code } },
  }),
};

/** The two APIs give the same counts, under their own words for input and output. */
export const usageOf = (tokens: Tokens, input: string, output: string) => ({
  [`${input}_tokens`]: inputOf(tokens),
  [`${input}_tokens_details`]: { cached_tokens: tokens.cacheRead, cache_write_tokens: tokens.cacheWrite },
  [`${output}_tokens`]: tokens.output,
  [`${output}_tokens_details`]: { reasoning_tokens: tokens.reasoning },
  total_tokens: inputOf(tokens) + tokens.output,
});

export function messageBlock(role: string, content: unknown): Block {
  const text = Array.isArray(content) ? content.map((part) => textOf(part.text ?? part)).join("\n") : content;
  const isMarked = Array.isArray(content) && content.some((part) => part.prompt_cache_breakpoint);
  if (isMarked && role === "assistant") throw new Rejection("Unknown parameter: 'prompt_cache_breakpoint'.");
  const known = role === "user" || role === "assistant" || role === "tool" ? role : "system";
  return { ...block(known, text ?? ""), ...(isMarked && { ttlSeconds: TTL_SECONDS }) };
}

/** From GPT-5.6 on, an entry is written at the end of the latest user message or group of tool results. */
export function withImplicitBreakpoint(blocks: Block[]): Block[] {
  const isEnd = ({ role }: Block, index: number) =>
    role === "user" || (role === "tool" && blocks[index + 1]?.role !== "tool");
  const last = blocks.findLastIndex(isEnd);
  return blocks.map((each, index) => ({
    ...each,
    inner: !isEnd(each, index),
    ...(index === last && { ttlSeconds: TTL_SECONDS }),
  }));
}
