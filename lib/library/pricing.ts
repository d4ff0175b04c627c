import { readFile, stat } from "node:fs/promises";
import path from "node:path";
import type { LoadedCatalogue } from "@/lib/engine/billing/loaded-catalogue";
import { doubtPriced, doubtSentence, doubtUsed } from "@/lib/engine/billing/misnamed";
import { listPricing, type Pricing, priceBook } from "@/lib/engine/billing/price-book";
import { RATE_LABELS, type Rates } from "@/lib/engine/billing/rates";
import { CATALOGUE_TOO_LARGE, MAX_CATALOGUE_BYTES, readCatalogue } from "@/lib/engine/billing/read-catalogue";
import { completeRates, familyRatios, type GivenRates } from "@/lib/engine/billing/usual-ratios";
import { formatRate } from "@/lib/engine/format";

export interface PriceOptions {
  /** Dollars per million tokens, by model. They take the place of list prices. */
  prices?: Record<string, GivenRates>;
  /** The path of a newer `data.json` of genai-prices. */
  catalogue?: string;
}

type Warn = (message: string) => void;

async function catalogueIn(file: string): Promise<LoadedCatalogue> {
  const stats = await stat(file).catch(() => null);
  if (!stats?.isFile()) throw new Error(`There is no catalogue file at ${file}.`);
  if (stats.size > MAX_CATALOGUE_BYTES) throw new Error(CATALOGUE_TOO_LARGE);
  const read = readCatalogue({ name: path.basename(file), bytes: await readFile(file) });
  if ("problem" in read) throw new Error(read.problem);
  return read.catalogue;
}

function ownRates(model: string, given: GivenRates, listed: Rates | undefined, warn: Warn): Rates {
  const rates = completeRates(model, given, listed);
  const filled = RATE_LABELS.filter(([key]) => given[key] === undefined);
  const basis = listed
    ? "by the ratios of its list price"
    : familyRatios(model)
      ? "by its provider's usual ratios"
      : "with no discount, since its provider is unknown";
  const list = filled.map(([key, label]) => `${label.toLowerCase()} ${formatRate(rates[key])}`).join(", ");
  if (list) warn(`Assumed for ${model}, ${basis}: ${list}.`);
  return rates;
}

export async function loadPricing({ prices = {}, catalogue }: PriceOptions, warn: Warn): Promise<Pricing> {
  const list = { ...listPricing(), ...(catalogue !== undefined && { catalogue: await catalogueIn(catalogue) }) };
  const listed = priceBook(list);
  const own = Object.entries(prices).map(([model, rates]) => [
    model,
    ownRates(model, rates, listed.ratesAt(model, null)?.base, warn),
  ]);
  return { ...list, overrides: Object.fromEntries(own) };
}

/** Points out a model whose prices were asked for, if its name looks mistyped. */
export function warnIfMistyped(model: string | undefined, pricing: Pricing, warn: Warn): void {
  const doubt = model === undefined ? null : doubtPriced(model, pricing);
  if (doubt?.meant) warn(doubtSentence(doubt));
}

/** Points out each given price that none of the `models` takes. */
export function warnOfUnusedPrices({ overrides }: Pricing, models: (string | null)[], warn: Warn): void {
  const used = [...new Set(models)].filter((model) => model !== null);
  for (const model of Object.keys(overrides)) {
    const doubt = doubtUsed(model, used);
    if (doubt)
      warn(
        doubtSentence({ ...doubt, problem: `A price was given for ${model}, but no call is priced under that name.` }),
      );
  }
}
