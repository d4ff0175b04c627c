import { lt, sql } from "drizzle-orm";
import { priceCatalogues } from "@/db/schema/prices";
import { traceTotals } from "@/db/schema/totals";
import { CATALOGUE, findListed, listPrice } from "@/lib/engine/billing/catalogue";
import { likelyMeant } from "@/lib/engine/billing/misnamed";
import { priceBook } from "@/lib/engine/billing/price-book";
import { SUPPLEMENT_DATE } from "@/lib/engine/billing/supplement";
import { REFERENCE } from "@/lib/engine/lab/reference";
import { own } from "../own";
import { defineService, type Scope } from "../service";
import { countTraces, tally } from "../trace-totals";
import { loadPriceSettings, publisherUrl, workspacePricing } from "./pricing";

type PriceList = Awaited<ReturnType<typeof listPrices>>;
export type ModelPrice = PriceList["models"][number];
export type PriceSourceList = PriceList["sources"];

export async function tracesByModel(context: Scope): Promise<Map<string, number>> {
  const seen = await tally(context, sql`jsonb_array_elements_text(${traceTotals.models})`);
  const counts = new Map(seen.map(({ value, traces }) => [value, traces]));
  // The rule-based agent is no model, and is never billed.
  counts.delete(REFERENCE.model);
  return counts;
}

/** The models that the traces call or that have a price of their own: the unpriced first, then the most used. */
export const listPrices = defineService({
  role: "viewer",
  async run(context) {
    const { revision, error } = await loadPriceSettings(context);
    const pricing = await workspacePricing(context);
    const counts = await tracesByModel(context);

    const prices = priceBook(pricing);
    const models = [...new Set([...counts.keys(), ...Object.keys(pricing.overrides)])].map((model) => ({
      model,
      traces: counts.get(model) ?? 0,
      /** For a price that no trace uses: the name in the traces that it may have been meant for. */
      meant: counts.has(model)
        ? null
        : likelyMeant(
            model,
            [...counts.keys()].filter((used) => !Object.hasOwn(pricing.overrides, used)),
          ),
      /** Today's rates, after any discount. Null is unpriced. */
      card: prices.ratesAt(model, null),
      /** Where its list price was read, if it has one. */
      origin: listPrice(findListed(model, pricing), pricing.undatedAt)?.origin ?? null,
    }));
    models.sort((a, b) => Number(!b.card) - Number(!a.card) || b.traces - a.traces || a.model.localeCompare(b.model));

    const { catalogue } = pricing;
    const [size] = await own(context, priceCatalogues).select({ models: priceCatalogues.models });
    const sources = {
      installed: CATALOGUE,
      supplementDate: SUPPLEMENT_DATE,
      loaded: catalogue && size ? { name: catalogue.name, date: catalogue.date, ...size } : null,
      publisherHost: publisherUrl().host,
    };

    const outdated = await countTraces(context, lt(traceTotals.priceRevision, revision));
    return {
      models,
      sources,
      discountPercent: Number((pricing.discount * 100).toPrecision(12)),
      repricing: outdated > 0 ? { traces: outdated, error } : null,
      canEdit: context.actor.role === "owner",
    };
  },
});
