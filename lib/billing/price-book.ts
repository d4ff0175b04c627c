import { catalogueRates } from "./catalogue";
import type { RateCard, Rates } from "./rates";

/** Everything that decides a price besides the catalogue. A comparison keeps a copy. */
export interface Pricing {
  /** Rates by exact model name. They replace the catalogue's, tiers included. */
  overrides: Record<string, Rates>;
  /** The share taken off list prices. Overrides are used as entered. */
  discount: number;
  /** The moment at which calls without a timestamp are priced, in epoch milliseconds. */
  undatedAt: number;
}

export interface PriceBook {
  /** Null means unpriced. */
  ratesAt(model: string | null, at: number | null): RateCard | null;
}

/** No listed price changes more often than on the half hour. */
const PRICE_PERIOD_MS = 1_800_000;

function discounted(card: RateCard, discount: number): RateCard {
  const cut = (rates: Rates): Rates => ({
    input: rates.input * (1 - discount),
    cacheRead: rates.cacheRead * (1 - discount),
    cacheWrite: rates.cacheWrite * (1 - discount),
    cacheWriteLong: rates.cacheWriteLong * (1 - discount),
    output: rates.output * (1 - discount),
  });
  return { ...card, base: cut(card.base), tiers: card.tiers.map((tier) => ({ ...tier, rates: cut(tier.rates) })) };
}

export function priceBook({ overrides, discount, undatedAt }: Pricing = listPricing()): PriceBook {
  const known = new Map<string, RateCard | null>();
  const find = (model: string, at: number): RateCard | null => {
    const base = Object.hasOwn(overrides, model) ? overrides[model] : undefined;
    if (base) return { source: "workspace", base, tiers: [] };
    const listed = catalogueRates(model, at);
    return listed && discounted(listed, discount);
  };
  return {
    ratesAt(model, at) {
      if (model === null) return null;
      const key = `${Math.floor((at ?? undatedAt) / PRICE_PERIOD_MS)} ${model}`;
      if (!known.has(key)) known.set(key, find(model, at ?? undatedAt));
      return known.get(key) ?? null;
    },
  };
}

export function listPricing(): Pricing {
  return { overrides: {}, discount: 0, undatedAt: Date.now() };
}
