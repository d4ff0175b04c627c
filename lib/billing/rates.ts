import { promptTokens, type Usage } from "@/lib/trace/usage";

/** Dollars per million tokens. */
export interface Rates {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  cacheWriteLong: number;
  output: number;
}

export const RATE_LABELS: [keyof Rates, string][] = [
  ["input", "Input"],
  ["cacheRead", "Cache read"],
  ["cacheWrite", "Cache write"],
  ["cacheWriteLong", "1-hour write"],
  ["output", "Output"],
];

/** A model's prices at one moment. A tier reprices the whole request once the prompt is above its size. */
export interface RateCard {
  source: "catalogue" | "workspace";
  base: Rates;
  tiers: { aboveTokens: number; rates: Rates }[];
}

export interface BucketCosts {
  uncached: number;
  cacheWrite: number;
  cacheRead: number;
  output: number;
}

export const PER_MILLION = 1e6;

export function ratesFor(card: RateCard, inputTokens: number): Rates {
  let rates = card.base;
  for (const tier of card.tiers) if (inputTokens > tier.aboveTokens) rates = tier.rates;
  return rates;
}

export function bucketCosts(card: RateCard, usage: Usage): BucketCosts {
  const rates = ratesFor(card, promptTokens(usage));
  return {
    uncached: (usage.uncached * rates.input) / PER_MILLION,
    cacheWrite:
      ((usage.cacheWrite ?? 0) * rates.cacheWrite + usage.cacheWriteLong * rates.cacheWriteLong) / PER_MILLION,
    cacheRead: ((usage.cacheRead ?? 0) * rates.cacheRead) / PER_MILLION,
    output: (usage.output * rates.output) / PER_MILLION,
  };
}

export function sumBuckets(costs: BucketCosts): number {
  return costs.uncached + costs.cacheWrite + costs.cacheRead + costs.output;
}

export function usageCostUsd(card: RateCard, usage: Usage): number {
  return sumBuckets(bucketCosts(card, usage));
}
