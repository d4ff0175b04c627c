import { type Pricing, priceBook } from "@/lib/billing/price-book";
import type { Period } from "@/lib/review/period";
import { spendByModel } from "@/lib/review/sides";
import { type Scope, tallyTrace } from "@/lib/review/tally-trace";
import { unpackTrace } from "@/lib/trace/pack";

export interface Packed {
  packed: Uint8Array;
  pricing: Pricing;
}

export function tallyPacked({ packed, pricing, ...scope }: Packed & Scope) {
  return tallyTrace(unpackTrace(packed), priceBook(pricing), scope);
}

export function spendOfPacked({ packed, pricing, period }: Packed & { period: Period }) {
  return spendByModel(unpackTrace(packed), priceBook(pricing), period);
}
