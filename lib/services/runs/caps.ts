import { priceBook } from "@/lib/billing/price-book";
import type { Planned } from "@/lib/jobs/plan-run";
import { isReference, unpricedModels } from "@/lib/runs/prepare";

/** The caps that a plan must have: dollars for a model with a price, and tokens for one without. */
export function requiredCaps({ plan, pricing }: Planned): { usd: boolean; tokens: boolean } {
  const unpriced = unpricedModels(plan, priceBook(pricing));
  const billed = [...plan.models, ...(plan.writer ? [plan.writer] : [])].filter((model) => !isReference(model));
  return { usd: billed.length > unpriced.length, tokens: unpriced.length > 0 };
}
