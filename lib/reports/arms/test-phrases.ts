import { formatChange, formatCount, formatCountOf, formatPercent, formatUsd } from "@/lib/engine/format";
import { formatRange, type Range } from "@/lib/engine/range";
import type { TestResult, VariantChange } from "../schemas/test-result";

// What the page and the exports both say.

export type Saving = VariantChange["savings"][number];
type Progress = VariantChange["progress"];

export const pointsOf = (loss: number) => `${Number((loss * 100).toFixed(1))} ${loss === 0.01 ? "point" : "points"}`;

export const THOUSANDS =
  "Thousands are needed because conversations differ so much. Running the same tasks under each variant, with task ids, takes fewer.";

export const PERIODS = { test: "In the test", everyone: "In use for everyone" };

export const SIGN_NAMES = {
  steps: "Steps",
  repeatedCalls: "Repeated calls",
  toolErrors: "Tool errors",
  providerErrors: "Provider errors",
};

/** A saving is an estimate, so a large one has no cents. */
const formatSaved = (usd: number) =>
  Math.abs(usd) < 100 ? formatUsd(usd) : formatUsd(Math.round(usd)).replace(/\.00$/, "");

const usdRange = (range: Range) => formatRange(range, formatSaved);

export function predictedDollars({ predicted, conversations }: Saving): string {
  const saved = conversations > 0 && predicted?.savedUsd;
  if (!saved) return "";
  return saved.high < 0 ? `${usdRange({ low: -saved.high, high: -saved.low })} more` : `${usdRange(saved)} saved`;
}

export function realisedDollars({ realised, conversations }: Saving): string {
  if (realised?.savedUsd == null || conversations === 0) return "";
  const { savedUsd, savedUsdInterval: range } = realised;
  if (savedUsd >= 0) return `${formatSaved(savedUsd)} saved${range ? ` (${usdRange(range)})` : ""}`;
  return `${formatSaved(-savedUsd)} more${range ? ` (${usdRange({ low: -range.high, high: -range.low })})` : ""}`;
}

export function realisedChange({ realised }: Saving): string {
  if (!realised) return "Not known yet";
  const { mean, interval } = realised.change;
  return `${formatChange(mean)} (${interval ? formatRange(interval) : "too few to tell"})`;
}

export function basisOf({ period, realised }: Saving, baseline: string): string {
  if (!realised) return `It needs enough finished conversations beside those of ${baseline}.`;
  if (realised.basis === "earlier")
    return "Too few control conversations measure this stage, or none. The figure applies the change measured so far to its recorded spend.";
  return period === "test" ? `Against ${baseline} over the same period.` : "Against the control share of this stage.";
}

function timeLeft(days: number | null, perDay: number | null): string {
  if (days === null) return "";
  const time = days > 730 ? formatCountOf(Math.round(days / 365), "year") : formatCountOf(Math.ceil(days), "day");
  return ` About ${time} left at ${formatCountOf(Math.max(1, Math.round(perDay ?? 0)), "conversation")} a day.`;
}

/** For cost and for quality: what is to be shown, how far it has come, and what that means. */
export function goalsOf({ acceptedLoss }: TestResult, { finished, perDay, saving, cost, quality }: Progress) {
  const goal = (title: string, done: number, need: NonNullable<Progress["cost"]>, overdue: string) => {
    const { settled, conversations, daysLeft } = need;
    const count = `${formatCount(done)} of about ${formatCount(conversations)} conversations.`;
    const text = settled
      ? `Settled, on ${formatCountOf(done, "conversation")}.`
      : done >= conversations
        ? overdue
        : count + timeLeft(daysLeft, perDay);
    return { title, text, share: settled ? 1 : done / conversations };
  };
  const unseen = `${formatCount(finished)} finished conversations would usually show it. The saving may be smaller, or unfinished ones hide it.`;
  const goals = [
    cost &&
      goal(cost.settled ? "The change in cost" : `To see a saving of ${formatPercent(saving)}`, finished, cost, unseen),
  ];
  if (quality) {
    const title = quality.settled ? "The change in accuracy" : `To rule out a loss of ${pointsOf(acceptedLoss)}`;
    const own = goal(title, quality.scored, quality, "There are enough outcomes to rule it out if nothing were lost.");
    const text = `It takes about ${formatCount(quality.conversations)} conversations with an outcome, and none has one.`;
    goals.push(quality.scored === 0 ? { ...own, text } : own);
  }
  return goals.flatMap((one) => one ?? []);
}

const SPREADS = {
  test: "this test's conversations",
  plan: "the plan's traces",
  workspace: "this workspace's traces",
  typical: "a typical coding agent's conversations",
};

export function aboutNeeds({ progress }: VariantChange): string {
  return `For an 80% chance of a finding, if costs vary as in ${SPREADS[progress.spreadFrom]}.`;
}

export function adviceOn({ paired, progress: { cost, quality } }: VariantChange): string | null {
  return !paired && [cost, quality].some((need) => need && !need.settled && need.conversations >= 1000)
    ? THOUSANDS
    : null;
}
