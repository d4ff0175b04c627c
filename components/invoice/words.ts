import { shortDay } from "@/components/spend/words";
import type { Cause } from "@/lib/engine/billing/invoice/compare";
import { formatCountOf, formatPercent, formatUsd } from "@/lib/engine/format";
import { joinGiven } from "@/lib/engine/lists";
import { relativeChange } from "@/lib/engine/stats/basics";
import type { ProviderMatch } from "@/lib/server/services/invoices/compare";

/** Anthropic's CSV rounds each row to the cent, so a smaller difference means nothing. */
const NOTABLE = 0.01;
const NOTABLE_USD = 0.1;
const MOST_NAMED = 4;

function some(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export function headline({ provider, basis, total, apart }: ProviderMatch): string {
  if (total.share === null)
    return apart.unpricedModels.length > 0
      ? `The tokens that ${provider} counted have no price here.`
      : `${provider} charged nothing on these days.`;
  const whole = formatUsd(total.invoiceUsd);
  const what =
    basis === "cost" ? `the ${whole} that ${provider} charged` : `the ${whole} of use that ${provider} counted`;
  return `The logs explain ${total.share === 0 ? "none" : formatPercent(total.share)} of ${what}.`;
}

type Gap = ProviderMatch["causes"][number];

const CAUSE_WORDS: Record<Cause, (gap: Gap) => { title: string; advice: string }> = {
  "no-logs": ({ days }) => ({
    title: `${formatCountOf(days.length, "day")} without logs`,
    advice: `${some(days.map(shortDay))}. Sync the machines that were used then.`,
  }),
  unpriced: ({ names }) => ({
    title: "Logged calls without a price",
    advice: `Set a price for ${some(names)} in Settings → Prices.`,
  }),
  "other-model": ({ names }) => ({
    title: "Models in none of these logs",
    advice: `${some(names)}. Another program may share the account, or an agent calls them without logging it.`,
  }),
  "other-charge": ({ names }) => ({ title: "Charges that are not for tokens", advice: `For ${some(names)}.` }),
  "fewer-calls": () => ({
    title: "More use than the logs hold",
    advice: "Someone may not sync, another program may share the account, or an agent leaves calls out of its log.",
  }),
};

export function causesOf({ causes }: ProviderMatch) {
  return causes.filter(({ usd }) => usd >= 0.005).map((gap) => ({ usd: gap.usd, ...CAUSE_WORDS[gap.cause](gap) }));
}

/** What makes the two sides differ in a way that the team can put right. */
export function warningsOf(match: ProviderMatch, workspaceDiscount: number): string[] {
  const { provider, total, priceCheck, discount, apart } = match;
  const change = relativeChange(priceCheck?.pricedUsd ?? null, priceCheck?.chargedUsd ?? null) ?? 0;
  const prices =
    priceCheck && Math.abs(change) >= Math.max(NOTABLE, NOTABLE_USD / priceCheck.pricedUsd)
      ? `${provider} charged ${formatUsd(priceCheck.chargedUsd)} for tokens that cost ${formatUsd(priceCheck.pricedUsd)} at your prices, ${formatPercent(Math.abs(change))} ${change < 0 ? "less" : "more"}. If both exports cover the same keys and hours, correct Settings → Prices.`
      : !priceCheck &&
        discount !== null &&
        Math.abs(discount - workspaceDiscount) >= NOTABLE &&
        `${provider} took ${formatPercent(discount)} off its list prices, and your discount is ${formatPercent(workspaceDiscount)}. Correct it in Settings → Prices.`;
  return [
    prices,
    total.unbilledUsd > Math.max(NOTABLE * total.loggedUsd, NOTABLE_USD) &&
      `The logs hold ${formatUsd(total.unbilledUsd)} that is not in this export. That use may be on a subscription, which you can enter as a seat, or be billed to another account, or your prices may be too high.`,
    apart.unpricedModels.length > 0 &&
      `No price is known for ${some(apart.unpricedModels)}, so those tokens are in no figure here. Load a cost export, or one that is grouped by model, or set a price.`,
  ].filter((warning) => typeof warning === "string");
}

export function notesOf({ provider, basis, apart, partialDays, priceCheck, ...match }: ProviderMatch): string[] {
  return [
    "Days are UTC days, as providers count them, so they can differ from those on the Spend page.",
    "Each day and model explains at most its own charge. A call close to midnight can fall on the next day of the invoice.",
    basis !== "cost" &&
      joinGiven([
        "A usage export has tokens and no dollars, so they are valued at your prices.",
        match.mayLackLongContext && "It does not give the prompts' sizes, so long-context rates are not applied.",
      ]),
    priceCheck
      ? `On days with both kinds of export, ${provider} charged ${formatUsd(priceCheck.chargedUsd)} for tokens that cost ${formatUsd(priceCheck.pricedUsd)} at your prices.`
      : "Load both the cost and the usage export of the same days to check your prices against the provider's.",
    match.undercountUsd >= 0.005 &&
      `Some logs lack final output counts. That is an estimated ${formatUsd(match.undercountUsd)} which they do not show.`,
    partialDays.length > 0 && `${some(partialDays.map(shortDay))} had not ended when its export was loaded.`,
    apart.seatValueUsd && `Use on seats, worth ${formatUsd(apart.seatValueUsd)}, is on no invoice and is left out.`,
    apart.uncoveredUsd && `Logs of ${formatUsd(apart.uncoveredUsd)} are left out, on days that no export covers.`,
    apart.creditsUsd && `Credits of ${formatUsd(apart.creditsUsd)} are not taken off.`,
  ].filter((note) => typeof note === "string");
}
