import { type Fields, fields, isFields, list } from "@/lib/engine/importers/fields";
import type { CacheLifetime } from "@/lib/engine/strategies/types";

export const MAX_MARKERS = 4;

/** The `cache_control` of a tool, a message or a part, and of the parts in it. */
export function markersIn(value: unknown): Fields[] {
  if (Array.isArray(value)) return value.flatMap(markersIn);
  const { content, cache_control } = fields(value);
  return [...list(content).flatMap(markersIn), ...(isFields(cache_control) ? [cache_control] : [])];
}

/** A request's markers, in the order in which the provider reads them. */
export function markersOf({ tools, system, messages, cache_control }: Fields): Fields[] {
  return markersIn([tools, system, messages, { cache_control }]);
}

/** A tool, a message or a part, with each marker in it changed or taken off. */
function remarked(value: unknown, change: (marker: Fields) => Fields | undefined): unknown {
  if (Array.isArray(value)) return value.map((item) => remarked(item, change));
  if (!isFields(value)) return value;
  const { content, cache_control } = value;
  return {
    ...value,
    ...(Array.isArray(content) && { content: remarked(content, change) }),
    ...(isFields(cache_control) && { cache_control: change(cache_control) }),
  };
}

export const unmarked = (message: Fields) => fields(remarked(message, () => undefined));

/** The request with every marker at one lifetime. */
export function withLifetime(body: Fields, ttl: CacheLifetime): Fields {
  const relived = (value: unknown) => remarked(value, (marker) => ({ ...marker, ttl }));
  const lists = ["tools", "system", "messages"].map((name) => [name, relived(body[name])]);
  return { ...fields(relived(body)), ...Object.fromEntries(lists) };
}
