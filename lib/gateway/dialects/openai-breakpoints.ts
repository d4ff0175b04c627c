import { conversationStart } from "@/lib/engine/importers/dialects/exchange";
import { parts } from "@/lib/engine/importers/dialects/shared";
import { type Fields, fields } from "@/lib/engine/importers/fields";
import { modelRules } from "@/lib/engine/trace/model-rules";
import type { Laid } from "./dialect";

/** The type of a text part, and the field of a message whose parts can take a breakpoint, if it has one. */
interface Marking {
  textType: string;
  fieldOf(message: Fields): string | null;
}

/**
 * From GPT-5.6 on, OpenAI caches only the end of a prompt unless told, so an edit before that would miss altogether.
 * A message that cannot take a breakpoint passes it to the nearest one before.
 */
export function withBreakpoints(laid: Laid[], body: Fields, model: string, { textType, fieldOf }: Marking): Fields[] {
  const messages = laid.map(({ message }) => message);
  const { provider, cache } = modelRules(model);
  // In explicit mode, the agent alone says what is cached.
  if (provider !== "OpenAI" || cache?.regime !== "breakpoint" || fields(body.prompt_cache_options).mode === "explicit")
    return messages;
  // Many steps on, the first request's end is too far back to be found, and only this spares the fixed prefix.
  const prefixEnd = conversationStart(messages) - 1;
  for (const [index, { isBreakpoint }] of laid.entries()) {
    const at = isBreakpoint || index === prefixEnd ? messages.slice(0, index + 1).findLastIndex(fieldOf) : -1;
    const message = messages[at] ?? {};
    const field = fieldOf(message);
    if (!field) continue;
    const content = message[field];
    const all: Fields[] = typeof content === "string" ? [{ type: textType, text: content }] : parts(content);
    const last = all.findLastIndex(({ type, text }) => type === textType && text);
    if (last < 0) continue;
    const marked = { prompt_cache_breakpoint: { mode: "explicit" }, ...all[last] };
    messages[at] = { ...message, [field]: all.with(last, marked) };
  }
  return messages;
}
