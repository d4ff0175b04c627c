import { entryOf } from "@/lib/engine/lists";
import { parseModelName } from "@/lib/engine/trace/model-names";
import { CATALOGUE, findListed, listPrice, type PriceSources } from "./catalogue";
import { type RateCard, type Rates, scaleCard } from "./rates";
import { Recent } from "./recent";
import { serviceRule } from "./service-rules";
import { SUPPLEMENT_DATE } from "./supplement";

/** Everything that decides a price besides the installed catalogue. A comparison keeps a copy. */
export interface Pricing extends PriceSources {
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
  const { webSearchUsd } = card;
  return Object.assign(scaleCard(card, 1 - discount), webSearchUsd && { webSearchUsd: webSearchUsd * (1 - discount) });
}

/** One's own rates stand for standard service. What the provider adds for other service and for searches stays. */
function ownCard(base: Rates, listed: RateCard | null, plainName: string): RateCard {
  const { factors, webSearchUsd } = listed ?? serviceRule(plainName);
  return {
    source: "workspace",
    base,
    factors,
    tiers: [],
    ...(listed && { audio: listed.audio }),
    ...(webSearchUsd !== undefined && { webSearchUsd }),
  };
}

/** The gateway opens a price book for every request. */
const listCards = new Recent<RateCard | null>(1000);

const listedModels = new Recent<ReturnType<typeof findListed>>(1000);

function listCard(model: string, at: number, sources: PriceSources): RateCard | null {
  const { supplementDate, catalogue } = sources;
  const modelKey = [supplementDate, catalogue?.id, catalogue?.date, model].join(" ");
  const key = `${Math.floor(at / PRICE_PERIOD_MS)} ${modelKey}`;
  const kept = listCards.get(key);
  if (kept !== undefined) return kept;
  const listed = listedModels.get(modelKey) ?? listedModels.keep(modelKey, findListed(model, sources));
  return listCards.keep(key, listPrice(listed, at)?.card ?? null);
}

export function priceBook(pricing: Pricing = listPricing()): PriceBook {
  const { overrides, discount, undatedAt } = pricing;
  const known = new Map<string, Map<number, RateCard | null>>();
  const find = (model: string, at: number): RateCard | null => {
    const card = listCard(model, at, pricing);
    const base = Object.hasOwn(overrides, model) ? overrides[model] : undefined;
    if (base) return ownCard(base, card, parseModelName(model).plain);
    return card && discounted(card, discount);
  };
  return {
    ratesAt(model, at) {
      if (model === null) return null;
      const cards = entryOf(known, model, () => new Map());
      return entryOf(cards, Math.floor((at ?? undatedAt) / PRICE_PERIOD_MS), () => find(model, at ?? undatedAt));
    },
  };
}

/** Some prices double in peak hours. Noon UTC is in none, so an undated call costs the same whenever it is looked at. */
export function noonOf(day: Date): number {
  return new Date(day).setUTCHours(12, 0, 0, 0);
}

export function listPricing(): Pricing {
  return { overrides: {}, discount: 0, undatedAt: noonOf(new Date()), supplementDate: SUPPLEMENT_DATE };
}

/** The sources of list prices, for a report's assumptions. */
export function describeCatalogue({ catalogue, supplementDate }: PriceSources): string {
  const installed = `${CATALOGUE.name} of ${CATALOGUE.date}${supplementDate ? ` with Turnweigh's supplement of ${supplementDate}` : ""}`;
  return catalogue ? `${catalogue.name}, loaded on ${catalogue.date}, and otherwise ${installed}` : installed;
}
