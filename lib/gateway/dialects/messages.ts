import { anthropicBlocks } from "@/lib/engine/importers/dialects/anthropic";
import { markInjected, parts } from "@/lib/engine/importers/dialects/shared";
import { amount, type Fields, fields } from "@/lib/engine/importers/fields";
import type { Dialect, Found, Kept } from "./dialect";
import {
  bearer,
  foundIn,
  foundInResult,
  isAssistant,
  keptContent,
  MODEL_ROUTES,
  passing,
  resultContent,
  userMessage,
} from "./dialect";
import { isDirective, withSystemInPlace } from "./system-messages";

function withText(part: Fields, slot: string, kept: ReadonlyMap<string, Kept>): Fields {
  if (part.type === "tool_result") return { ...part, content: resultContent(part.content, slot, kept) };
  const text = kept.get(slot)?.text;
  if (text === undefined) return part;
  return part.type === "thinking" ? { ...part, thinking: text } : { ...part, text };
}

/** Anthropic Messages. A slot is a part's position. */
export const messages: Dialect = {
  name: "Anthropic Messages",
  path: "messages",
  calls: /^messages$/,
  sideRoutes: new RegExp(`^(${MODEL_ROUTES}|POST messages/count_tokens)$`),
  locate(provider, endpoint, query) {
    const isServed = endpoint.startsWith("models")
      ? provider === "anthropic"
      : !["openai", "google"].includes(provider);
    // DeepSeek serves this API below its own.
    const below = provider === "deepseek" ? "anthropic/v1/" : "";
    return isServed ? `${below}${endpoint}${passing(query, "beta", "limit", "after_id", "before_id")}` : null;
  },
  keyHeaders: (apiKey, provider) => ({ "x-api-key": apiKey, ...(provider !== "anthropic" && bearer(apiKey)) }),
  asked: (body) => ({ limit: amount(body.max_tokens) }),
  isForced: ({ tool_choice, output_config, output_format }) =>
    ["any", "tool"].includes(`${fields(tool_choice).type}`) || Boolean(fields(output_config).format ?? output_format),
  limiting: (_body, tokens) => [["max_tokens", tokens]],
  isLast: ({ event }) => event === "message_stop",
  isComplete: ({ type }) => type === "message_stop",

  list: "messages",
  isReply: isAssistant,
  note: userMessage,
  read(message) {
    const { role, content } = message;
    const all = parts(content);
    const pinned = isDirective(message) || undefined;
    if (pinned && all.length === 0) return [{ draft: { kind: "user", text: "", injected: true }, slot: "", pinned }];
    const isReply = role === "assistant";
    // Text beside tool results is the harness's: no person typed it while the tools ran.
    const isHarness = role !== "user" || all.some(({ type }) => type === "tool_result");
    return all.flatMap((part, index): Found[] => {
      const drafts = anthropicBlocks([part], isReply ? "assistant" : "user");
      if (part.type === "tool_result") return foundInResult(part.content, drafts, `${index}`);
      const found = foundIn(part, drafts[0], `${index}`, isReply ? "text" : "user");
      const [draft = found.draft] = markInjected([found.draft], () => isHarness);
      // The provider's own tools give results that it has encrypted.
      return [{ ...found, draft, pinned, ...(draft.kind === "tool-result" && { frozen: true }) }];
    });
  },
  write: (message, kept) => ({
    ...message,
    content: keptContent(message.content, kept, (part, slot) => withText(part, slot, kept)),
  }),
  finish: (laid) => withSystemInPlace(laid.map(({ message }) => message)),
};
