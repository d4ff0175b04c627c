import type { Extra } from "./extras";

/** The parts of any kind of report that state what a workspace pays for a token. */
interface Priced {
  models?: { card: unknown }[];
  assumptions?: { topic: string; text: string }[];
  prices?: { discount: number | null; overrides: number | null };
}

/** A saved comparison keeps its assumptions as words. */
const DISCOUNT = /, less your discount of [^%]*%/;

/** Every card goes, since one with a discount taken off looks like a list price. */
function withheld({ models, assumptions, prices }: Priced): Priced {
  const isNegotiated = prices && (prices.discount !== 0 || prices.overrides !== 0);
  return {
    ...(models && { models: models.map((use) => (use.card ? { ...use, card: null, cardWithheld: true } : use)) }),
    ...(assumptions && {
      assumptions: assumptions.map(({ topic, text }) => ({ topic, text: text.replace(DISCOUNT, ", less a discount") })),
    }),
    ...(isNegotiated && { prices: { ...prices, discount: null, overrides: null } }),
  };
}

/** A view or a snapshot of any kind, without its rates and discount unless they were ticked. */
export function withChosenRates<Holder>(holder: Holder, extras: readonly Extra[]): Holder {
  const { report } = holder as { report?: Priced | null };
  return !report || extras.includes("rates") ? holder : { ...holder, report: { ...report, ...withheld(report) } };
}
