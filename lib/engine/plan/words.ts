import { formatCount, formatCountOf, formatPercent, formatUsd } from "@/lib/engine/format";
import { joinGiven } from "@/lib/engine/lists";
import { formatRange, type Range } from "@/lib/engine/range";
import { BY_USUAL_RATIOS } from "@/lib/engine/replay/weights";
import { ENOUGH_TRACES, LEAST_DAYS, MIN_SAVING_SHARE } from "./floors";
import { type ChoiceName, inHeadline, type Tier } from "./lever";
import type { AgentPlan, Choice, Plan, PlanItem, Saving, Spread } from "./shape";

export const TIERS: Record<Tier, { title: string; explanation: string }> = {
  1: { title: "Same conversation, lower bill", explanation: "Nothing that the agent used is removed." },
  2: { title: "The agent’s own settings", explanation: "Each saving is what it adds to those above it." },
  3: { title: "Needs a test first", explanation: "Each by itself, with the gateway or code. Not in the total." },
  4: { title: "Another model or effort level", explanation: "Price only: quality is unknown. Not in the total." },
};

const wholeUsd = (usd: number) =>
  Math.abs(usd) >= 1e4 ? formatUsd(usd) : formatUsd(Math.round(usd)).replace(/\.00$/, "");

/** Cents say nothing of a simulated amount from here on. */
const WHOLE_FROM_USD = 10;

export const formatAbout = (usd: number) => (Math.abs(usd) < WHOLE_FROM_USD ? formatUsd(usd) : wholeUsd(usd));

export const formatDollars = (range: Range) => formatRange(range, range.high < WHOLE_FROM_USD ? formatUsd : wholeUsd);

/** A small loss keeps a decimal, or "0%" would stand beside a loss in dollars. */
function formatShare(share: number): string {
  const isSmallLoss = share <= -0.0005 && share >= -0.005;
  return isSmallLoss ? formatPercent(share, 1) : formatPercent(Math.round(share * 100) / 100 || 0);
}

export const formatShares = (range: Range) => formatRange(range, formatShare);

const CENT = 0.01;

/** The dollars for a month, or else over the traces, before their share. A fraction of a cent is left out. */
function withDollars({ usd, monthlyUsd }: Saving, end: keyof Spread, format: (usd: Spread) => string, shares: string) {
  const dollars = monthlyUsd ?? usd;
  if (!dollars || (dollars[end] > 0 && dollars[end] < CENT)) return shares;
  return `${format(dollars)}${monthlyUsd ? " a month" : ""} (${shares})`;
}

/** "$410 a month (24%)". */
export const formatAmount = (saving: Saving, end: keyof Spread = "mid") =>
  withDollars(saving, end, (dollars) => formatAbout(dollars[end]), formatPercent(saving.share[end]));

export const describeAmount = (saving: Saving, atMost = false) =>
  atMost ? `at most ${formatAmount(saving, "high")}` : `about ${formatAmount(saving)}`;

/** "$250–520 a month (15–31%)". */
export const describeInterval = (saving: Saving) =>
  withDollars(saving, "mid", formatDollars, formatShares(saving.share));

export function describeItemSaving({ saving, atMost }: PlanItem): string {
  const shares = formatShares(saving.share);
  // "Likely 95%" would be read as a chance.
  const interval = atMost || shares === formatShare(saving.share.mid) ? "" : `, likely ${shares}`;
  return `Saves ${describeAmount(saving, atMost)}${interval}.`;
}

export function describeRisk({ risk, tier, retention, cancelledBy }: PlanItem): string {
  return joinGiven([
    risk,
    tier > 1 && retention !== null && `Facts kept: ${formatPercent(retention, 1)}.`,
    cancelledBy &&
      `${formatPercent(cancelledBy.share)} more steps (${formatCount(cancelledBy.steps)}) would cancel the saving.`,
  ]);
}

export function describeTies({ ties }: PlanItem): string | null {
  const named = ties.map(({ id, title }) => (id === "no-change" ? "no change" : `“${title.replace(/\.$/, "")}”`));
  const shown = named.length > 2 ? [named[0], formatCountOf(named.length - 1, "other option")] : named;
  return ties.length > 0
    ? `The best pick on these traces, but a tie: slightly different ones could favour ${shown.join(" or ")}.`
    : null;
}

export function describeWhyNone({ whyNone, minRetention }: Choice): string | null {
  const bar = `saves ${formatPercent(MIN_SAVING_SHARE)} and keeps ${formatPercent(minRetention)} of the facts`;
  const sentences = {
    "no-saving": `Keep what you have: no setting in this choice ${bar}.`,
    "too-few-traces": `No setting in this choice ${bar} here, but these traces are too few or too short to rule one out.`,
    "no-settings": "No settings are known for the agent that wrote these traces.",
    "no-facts": "No tool call used a fact from its history, so a replay cannot tell what is safe to remove.",
    "no-prompts": "These traces hold no call with its prompt. Use the agent’s own log files.",
  };
  return whyNone && sentences[whyNone];
}

export const headlineItems = ({ items }: Choice) => items.filter(inHeadline);

const isSure = ({ saving }: PlanItem) => Number(saving.share.low >= 0);

/** For a reader who makes only one change: the largest, but one that could raise the bill yields to one that cannot. */
export const settingToStartWith = (choice: Choice): PlanItem | undefined =>
  headlineItems(choice)
    .filter(({ text }) => text)
    .sort((a, b) => isSure(b) - isSure(a) || b.saving.share.mid - a.saving.share.mid)[0];

/** "Save about $410 a month (24%) with 2 settings". */
export function describePlan({ agents, saving }: Plan, choice: ChoiceName): string {
  const choices = agents.map(({ choices }) => choices[choice]);
  const items = choices.flatMap(headlineItems);
  const noun = items.every(({ settings }) => settings) ? "setting" : "change";
  if (items.length > 0) return `Save ${describeAmount(saving[choice])} with ${formatCountOf(items.length, noun)}`;
  if (choices.some(({ items }) => items.some(({ tier }) => tier === 3)))
    return "A saving is possible, but needs a test first";
  return choices.every(({ whyNone }) => whyNone === "no-saving") ? "Keep what you have" : "No saving found so far";
}

export const hasSaving = ({ agents }: Plan, choice: ChoiceName) =>
  agents.some(({ choices }) => headlineItems(choices[choice]).length > 0);

/** The sentence that follows the headline, if that names a saving. */
export const describeLikely = (plan: Plan, choice: ChoiceName) =>
  hasSaving(plan, choice) && `Likely ${describeInterval(plan.saving[choice])}.`;

/** What an agent's figures rest on: "29 traces over 85 days, which cost $454". */
export function describeBasis({ traces, tracesCovered, days, baselineUsd, unpricedShare }: AgentPlan): string {
  const isSample = tracesCovered > traces;
  const hasMonth = days !== null && days >= LEAST_DAYS;
  return joinGiven([
    `Simulated on ${isSample ? `a sample of ${formatCount(traces)} of about ` : ""}${formatCountOf(tracesCovered, "trace")}` +
      `${hasMonth ? ` over ${formatCount(days)} days` : ""}${baselineUsd === null ? "" : `, which cost ${formatAbout(baselineUsd)}`}.`,
    baselineUsd === null && `Most calls have no price, so savings are shares, ${BY_USUAL_RATIOS}.`,
    baselineUsd !== null &&
      unpricedShare > 0 &&
      "Some calls have no price. They count in the shares, but not in the dollars.",
    baselineUsd !== null &&
      !hasMonth &&
      `${days === null ? "Too few have dates" : "The calls span under a week"}, so there is no figure for a month.`,
    traces < ENOUGH_TRACES && "So few traces leave each saving uncertain.",
  ]);
}
