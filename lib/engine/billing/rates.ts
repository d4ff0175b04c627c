import { promptTokens, type Service, type Usage } from "@/lib/engine/trace/usage";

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
  ["cacheWriteLong", "Long write"],
  ["output", "Output"],
];

export type Served = NonNullable<Service[keyof Service]>;

/** What a way of serving multiplies the rates by: all alike, or each by its own. One that is left out is unknown. */
export type Factors = Partial<Record<Served, number | Rates>>;

/** A model's prices at one moment. A tier reprices the whole request once the prompt is above its size. */
export interface RateCard {
  source: "catalogue" | "workspace";
  base: Rates;
  factors?: Factors;
  tiers: { aboveTokens: number; rates: Rates; factors?: Factors }[];
  /** Audio's rates as multiples of those of text. */
  audio?: NonNullable<Usage["audio"]>;
  webSearchUsd?: number;
}

export interface BucketCosts {
  uncached: number;
  cacheWrite: number;
  cacheRead: number;
  /** Includes the fees for searches. */
  output: number;
}

export const PER_MILLION = 1e6;

/** A higher rate than this is a slip. */
export const MAX_RATE = 100_000;

export function mapRates(rate: (key: keyof Rates) => number): Rates {
  return {
    input: rate("input"),
    cacheRead: rate("cacheRead"),
    cacheWrite: rate("cacheWrite"),
    cacheWriteLong: rate("cacheWriteLong"),
    output: rate("output"),
  };
}

function scaleRates(rates: Rates, factor: number | Rates): Rates {
  return mapRates((key) => rates[key] * (typeof factor === "number" ? factor : factor[key]));
}

/** Scales the rates of tokens, and replaces the factors given. */
export function scaleCard(card: RateCard, factor: number | Rates, factors?: Factors): RateCard {
  // A spread would give each card a shape of its own, and every step reads from one.
  return Object.assign({}, card, {
    base: scaleRates(card.base, factor),
    factors: { ...card.factors, ...factors },
    tiers: card.tiers.map((tier) => ({
      aboveTokens: tier.aboveTokens,
      rates: scaleRates(tier.rates, factor),
      factors: { ...tier.factors, ...factors },
    })),
  });
}

function tierFor({ tiers }: RateCard, inputTokens: number) {
  let found: RateCard["tiers"][number] | undefined;
  for (const tier of tiers) if (inputTokens > tier.aboveTokens) found = tier;
  return found;
}

/** No provider serves a call both fast and on another tier. A region's premium comes on top of either. */
function servedAs({ speed, tier, region }: Service): Served[] {
  return [speed ?? tier, region].filter((served) => served !== undefined);
}

/** The rates of a prompt of this size, served in this way. A way whose rates are unknown changes nothing. */
export function ratesFor(card: RateCard, inputTokens: number, service?: Service): Rates {
  const tier = tierFor(card, inputTokens);
  const rates = tier?.rates ?? card.base;
  if (!service?.speed && !service?.tier && !service?.region) return rates;
  const { factors } = tier ?? card;
  return servedAs(service).reduce((scaled, served) => scaleRates(scaled, factors?.[served] ?? 1), rates);
}

function searchFeesUsd(card: RateCard, usage: Usage): number {
  return (usage.webSearches ?? 0) * (card.webSearchUsd ?? 0);
}

type Audio = NonNullable<Usage["audio"]>;

const NO_AUDIO: Audio = { uncached: 0, cacheRead: 0, output: 0 };

/** What audio costs above text, in tokens of text. */
const audioPremium = (tokens: Audio, multiples: Audio): Audio => ({
  uncached: tokens.uncached * (multiples.uncached - 1),
  cacheRead: tokens.cacheRead * (multiples.cacheRead - 1),
  output: tokens.output * (multiples.output - 1),
});

/** It takes no `Usage`, since logs give those in many shapes, and a replay prices millions of calls. */
export function costsAt(
  rates: Rates,
  uncached: number,
  read: number,
  written: number,
  long: number,
  output: number,
): BucketCosts {
  return {
    uncached: (uncached * rates.input) / PER_MILLION,
    cacheWrite: (written * rates.cacheWrite + long * rates.cacheWriteLong) / PER_MILLION,
    cacheRead: (read * rates.cacheRead) / PER_MILLION,
    output: (output * rates.output) / PER_MILLION,
  };
}

export function bucketCosts(card: RateCard, usage: Usage): BucketCosts {
  const rates = ratesFor(card, promptTokens(usage), usage);
  const { uncached, cacheRead, cacheWrite, cacheWriteLong, output, audio } = usage;
  const extra = audio && card.audio ? audioPremium(audio, card.audio) : NO_AUDIO;
  const read = (cacheRead ?? 0) + extra.cacheRead;
  const costs = costsAt(rates, uncached + extra.uncached, read, cacheWrite ?? 0, cacheWriteLong, output + extra.output);
  costs.output += searchFeesUsd(card, usage);
  return costs;
}

export function sumBuckets(costs: BucketCosts): number {
  return costs.uncached + costs.cacheWrite + costs.cacheRead + costs.output;
}

export function usageCostUsd(card: RateCard, usage: Usage): number {
  return sumBuckets(bucketCosts(card, usage));
}

const SERVED_NAMES: Record<Served, string> = {
  fast: "fast mode",
  priority: "the priority tier",
  ultrafast: "the ultrafast tier",
  flex: "the flex tier",
  batch: "the batch tier",
  us: "US-only inference",
};
const SEARCHES = "web searches";

/** What this call was billed for that the card has no rate for. Its cost is exact only if there is nothing. */
export function unknownRates(card: RateCard, usage: Usage): string[] {
  const { factors } = tierFor(card, promptTokens(usage)) ?? card;
  const unknown = servedAs(usage).flatMap((served) => (factors?.[served] === undefined ? SERVED_NAMES[served] : []));
  if (!card.audio && Object.values(usage.audio ?? {}).some(Boolean)) unknown.push("audio");
  if (card.webSearchUsd === undefined && usage.webSearches) unknown.push(SEARCHES);
  return unknown;
}

export function unknownRateWarning(model: string | null, part: string): string {
  const effect = part === SEARCHES ? "Their fees are left out" : "It is priced at the standard rates";
  return `Not exact: no rate is known for ${part} on ${model ?? "this model"}. ${effect}.`;
}
