import { type Fields, fields, isFields, list } from "@/lib/engine/importers/fields";
import type { Traits } from "@/lib/engine/strategies/types";
import { modelRules } from "@/lib/engine/trace/model-rules";
import { MAX_MARKERS } from "@/lib/gateway/markers";
import type { Message, Params } from "./sdk";

type Caching = Pick<Traits, "cacheLifetime"> & { cachesEnd: boolean };

/** Under these, a message, a part or a result holds others that can have a marker. */
const INNER = ["content", "output", "value"];

function withOption<Holder extends object>(holder: Holder, provider: string, option: Fields): Holder {
  const all = fields(fields(holder).providerOptions);
  return { ...holder, providerOptions: { ...all, [provider]: { ...fields(all[provider]), ...option } } };
}

function markerOn(holder: Fields): Fields | null {
  const { cacheControl, cache_control } = fields(fields(holder.providerOptions).anthropic);
  return [cacheControl, cache_control].find(isFields) ?? null;
}

/** The value of any other result is the tool's own data. */
const innerOf = (holder: Fields) =>
  INNER.filter((key) => key in holder && (key !== "value" || holder.type === "content"));

function markersIn(value: unknown): Fields[] {
  if (!isFields(value)) return list(value).flatMap(markersIn);
  return [...innerOf(value).flatMap((key) => markersIn(value[key])), ...[markerOn(value)].filter(isFields)];
}

function relived<Value>(value: Value, ttl: string): Value {
  if (Array.isArray(value)) return value.map((item) => relived(item, ttl)) as Value;
  if (!isFields(value)) return value;
  const inner = { ...value, ...Object.fromEntries(innerOf(value).map((key) => [key, relived(value[key], ttl)])) };
  const marker = markerOn(value);
  return marker ? withOption(inner, "anthropic", { cacheControl: { ...marker, ttl } }) : inner;
}

/** The end, the strategy's own and the system prompt, in that order, for as long as the app's markers leave room. */
function forAnthropic(params: Params, wanted: number[], { cachesEnd, cacheLifetime }: Caching): Params {
  const prompt = [...params.prompt];
  const automatic = markersIn({ providerOptions: params.providerOptions });
  const end = !cachesEnd || automatic.length > 0 ? [] : [prompt.length - 1];
  for (const at of [...end, ...wanted.toReversed(), prompt.findIndex(({ role }) => role !== "system") - 1]) {
    const message = prompt[at];
    const held = [...markersIn([params.tools, prompt]), ...automatic];
    if (!message || markersIn(message).length > 0 || held.length >= MAX_MARKERS) continue;
    // Longer lifetimes must come first, which holds if it takes that of the marker after it.
    const [cacheControl = held.at(-1) ?? { type: "ephemeral" }] = [...markersIn(prompt.slice(at)), ...automatic];
    prompt[at] = withOption(message, "anthropic", { cacheControl });
  }
  if (!cacheLifetime) return { ...params, prompt };
  return {
    ...relived(params, cacheLifetime),
    prompt: relived(prompt, cacheLifetime),
    tools: relived(params.tools, cacheLifetime),
  };
}

/** OpenAI caches the end by itself. Only what a user or a tool said can take a breakpoint. */
function forOpenAi(params: Params, wanted: number[]): Params {
  if (fields(params.providerOptions?.openai?.promptCacheOptions).mode === "explicit") return params;
  const prompt = [...params.prompt];
  for (const index of wanted) {
    const at = prompt.slice(0, index + 1).findLastIndex(({ role }) => role === "user" || role === "tool");
    const content = list(prompt[at]?.content).map(fields);
    const last = content.at(-1);
    if (!last) continue;
    const marked = withOption(last, "openai", { promptCacheBreakpoint: { mode: "explicit" } });
    prompt[at] = { ...prompt[at], content: content.with(-1, marked) } as unknown as Message;
  }
  return { ...params, prompt };
}

/** The request with the cache breakpoints that a replay assumes. `wanted` are the strategy's, as positions of messages. */
export function withBreakpoints(params: Params, model: string, wanted: number[], caching: Caching): Params {
  const { provider, cache } = modelRules(model);
  // Writing to the cache costs more than not using it, and nothing says that a lone question is followed by another.
  const goesOn = params.tools?.length || params.prompt.some(({ role }) => role === "assistant");
  if (!goesOn || cache?.regime !== "breakpoint") return params;
  if (provider === "OpenAI") return forOpenAi(params, wanted);
  return provider === "Anthropic" ? forAnthropic(params, wanted, caching) : params;
}
