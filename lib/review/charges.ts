import type { PriceBook } from "@/lib/billing/price-book";
import { usageCostUsd } from "@/lib/billing/rates";
import type { Call, Thread } from "@/lib/trace/types";
import type { Usage } from "@/lib/trace/usage";

/** One line of a bill. It is one call, unless the log gives usage only for a whole thread. */
export interface Charge extends Pick<Call, "model" | "at" | "usage"> {
  step: number;
  calls: number;
  /** Null without usage or without a price. */
  usd: number | null;
}

export function priceOf({ model, at }: Pick<Call, "model" | "at">, usage: Usage | null, prices: PriceBook) {
  const card = prices.ratesAt(model, at);
  return card && usage && usageCostUsd(card, usage);
}

/** The charges of one model, or of all. Every figure of a review starts from these. */
export function chargesOf({ calls, totalUsage }: Thread, prices: PriceBook, onlyModel?: string): Charge[] {
  const lines = totalUsage ? calls.slice(0, 1).map((call) => ({ ...call, usage: totalUsage })) : calls;
  return lines
    .map((call, step) => {
      const { model, at, usage } = call;
      return { model, at, usage, step, calls: totalUsage ? calls.length : 1, usd: priceOf(call, usage, prices) };
    })
    .filter(({ model, step }) => !calls[step]?.copied && (onlyModel === undefined || model === onlyModel));
}
