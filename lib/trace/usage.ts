/** What a provider billed for one call. The four prompt buckets do not overlap; null means "not logged". */
export interface Usage {
  uncached: number;
  cacheRead: number | null;
  /** Written to the cache at the provider's default lifetime. */
  cacheWrite: number | null;
  /** Written to the cache at the dearer, long lifetime. */
  cacheWriteLong: number;
  /** Includes reasoning. */
  output: number;
  /** The part of `output` that was reasoning. */
  reasoning: number | null;
  /** The log holds a count from the start of the stream, so `output` is a lower bound. */
  outputPartial?: true;
}

/** Usage as the JSON interfaces give it: `input` is the whole prompt, and the cache figures are parts of it. */
export interface UsageTotals {
  input: number;
  cacheRead: number | null;
  cacheWrite: number | null;
  output: number;
}

export function promptTokens(usage: Usage): number {
  return usage.uncached + (usage.cacheRead ?? 0) + (usage.cacheWrite ?? 0) + usage.cacheWriteLong;
}

export function toTotals(usage: Usage): UsageTotals {
  return {
    input: promptTokens(usage),
    cacheRead: usage.cacheRead,
    cacheWrite: usage.cacheWrite === null ? null : usage.cacheWrite + usage.cacheWriteLong,
    output: usage.output,
  };
}

/** Adds what is known. The sum is unknown only if every part is. */
export function sumKnown(values: Iterable<number | null>): number | null {
  let sum: number | null = null;
  for (const value of values) if (value !== null) sum = (sum ?? 0) + value;
  return sum;
}

export function sumTotals(parts: readonly UsageTotals[]): UsageTotals | null {
  if (parts.length === 0) return null;
  return {
    input: parts.reduce((sum, part) => sum + part.input, 0),
    cacheRead: sumKnown(parts.map((part) => part.cacheRead)),
    cacheWrite: sumKnown(parts.map((part) => part.cacheWrite)),
    output: parts.reduce((sum, part) => sum + part.output, 0),
  };
}
