import { formatCount, formatPercent } from "@/lib/engine/format";
import { boundary, scoreMargin } from "@/lib/engine/stats/sequence";
import { MIN_TASKS } from "../arms/sets";
import { pointsOf, THOUSANDS } from "../arms/test-phrases";

/** The standard deviation of a conversation's cost over its mean, for a workspace with too few traces to tell. */
export const TYPICAL_SPREAD = 2;
/** What a test without a prediction is sized for. */
export const DEFAULT_SAVING = 0.2;
/** The standard errors past the boundary that give an 80% chance of crossing it. */
const POWER = 0.8416;

function fewest(isEnough: (pairs: number) => boolean): number {
  let pairs = MIN_TASKS;
  while (!isEnough(pairs) && pairs < 1e9) pairs = Math.ceil(pairs * 1.02);
  return pairs;
}

/** Conversations on each of two sides. `saving` is a share of the baseline's cost. */
export function pairsForCost(saving: number, spread: number, comparisons: number): number {
  const variance = spread ** 2 * (1 + (1 - saving) ** 2) + saving ** 2 / 2;
  return fewest((pairs) => (boundary(pairs, comparisons) + POWER) * Math.sqrt(variance / pairs) <= Math.abs(saving));
}

/** To rule out `loss` where there is none. `deviation` is an outcome's, which is greatest when half are solved. */
export function pairsForQuality(loss: number, deviation: number, comparisons: number): number {
  return fewest((pairs) => {
    const error = deviation * Math.sqrt(2 / pairs);
    return scoreMargin(error, pairs, comparisons) + POWER * error <= loss;
  });
}

/** Up, to two digits, since no more are known. */
export function roundNeed(conversations: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(conversations)) - 1);
  return Math.ceil(conversations / unit) * unit;
}

interface Design {
  /** 0.2 is 20% less. */
  saving?: number;
  /** 0.05 is 5 points. */
  acceptedLoss: number;
  /** With the baseline. */
  variants: number;
  spread?: number;
}

/** What a new test needs in all of its variants together. */
export function conversationsNeeded({ saving, acceptedLoss, variants, spread = TYPICAL_SPREAD }: Design) {
  const [size, comparisons] = [saving || DEFAULT_SAVING, Math.max(1, variants - 1)];
  const cost = roundNeed((comparisons + 1) * pairsForCost(size, spread, comparisons));
  const quality = roundNeed((comparisons + 1) * pairsForQuality(acceptedLoss, 0.5, comparisons));
  const sentence = `It takes about ${formatCount(cost)} conversations to see a saving of ${formatPercent(size)}, and ${formatCount(quality)} with outcomes to rule out a loss of ${pointsOf(acceptedLoss)}.`;
  return { cost, quality, sentence, advice: Math.max(cost, quality) >= 1000 ? THOUSANDS : null };
}
