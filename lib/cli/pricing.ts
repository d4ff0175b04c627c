import type { Pricing } from "@/lib/engine/billing/price-book";
import { loadPricing, type PriceOptions } from "@/lib/library/pricing";
import type { PriceFlags } from "./options";
import { warn } from "./output";

export function priceOptions({ price = [], catalogue }: PriceFlags): PriceOptions {
  return { prices: Object.fromEntries(price.map(({ model, rates }) => [model, rates])), catalogue };
}

export const pricingFrom = (flags: PriceFlags): Promise<Pricing> => loadPricing(priceOptions(flags), warn);

/** A model's name comes from a log, and is about to be pasted into a shell. */
const quoted = (text: string) => (/^[\w.:/@=,-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

export function warnUnpriced(models: Iterable<string | null>): void {
  for (const model of new Set(models)) {
    if (model === null) continue;
    const flag = `--price ${quoted(`${model}=INPUT,OUTPUT`)}`;
    warn(`No price is known for ${model}. Add ${flag}, in dollars per million tokens.`);
  }
}
