import type { InvoiceLine } from "@/lib/engine/importers/invoices/types";
import { groupBy } from "@/lib/engine/lists";
import { sumOf } from "@/lib/engine/stats/basics";
import { noonOf, type PriceBook } from "../price-book";
import { usageCostUsd } from "../rates";
import { sharedName } from "./models";

/** `usd` is null for tokens without a price. `mayBeLong` marks tokens that could have had a long-context rate. */
export type PricedLine = Omit<InvoiceLine, "usd"> & { usd: number | null; mayBeLong?: boolean };

export function priceLine(line: InvoiceLine, prices: PriceBook): PricedLine {
  const card = line.usage && prices.ratesAt(line.model, noonOf(new Date(line.day)));
  if (!line.usage || !card) return { ...line, usd: line.usd ?? null };
  // A day's tokens say nothing of any one prompt's size, so the export's band chooses the rates.
  const tiers = line.isLong ? card.tiers.map((tier) => ({ ...tier, aboveTokens: -1 })) : [];
  const mayBeLong = line.isLong === undefined && card.tiers.length > 0;
  return { ...line, usd: usageCostUsd({ ...card, tiers }, line.usage), mayBeLong };
}

/** What was charged, beside what the provider's own tokens cost at our prices, for the days and models that have both. */
export function checkPrices(charged: PricedLine[], counted: PricedLine[]) {
  const keyOf = ({ day, model }: PricedLine) => model && `${day} ${sharedName(model)}`;
  const charges = groupBy(charged, keyOf);
  const pairs = [...groupBy(counted, keyOf)].filter(
    ([key, lines]) => key && charges.has(key) && lines.every(({ usd }) => usd !== null),
  );
  const usdOf = (lines: PricedLine[] = []) => sumOf(lines, ({ usd }) => usd ?? 0);
  if (pairs.length === 0) return null;
  return {
    chargedUsd: sumOf(pairs, ([key]) => usdOf(charges.get(key))),
    pricedUsd: sumOf(pairs, ([, lines]) => usdOf(lines)),
  };
}
