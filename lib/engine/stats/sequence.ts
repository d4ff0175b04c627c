import type { Estimate, Range } from "@/lib/engine/range";
import { sumFields, sumOf } from "./basics";

// Confidence sequences: intervals that hold at every look at once, so that a test may be stopped on what they show.

/** All that these intervals need of some values, so that a database can add them up. */
export interface Moments {
  count: number;
  sum: number;
  squares: number;
}

/** Values that were dealt at random between two sides, at one set of odds. */
export interface Stratum {
  before: Moments;
  after: Moments;
}

/** Cost and quality share the 5%, so that it is the chance of any false verdict. */
const ALPHA = 0.025;
/** The boundary is tightest at about eight times this many pairs. */
const TUNING_PAIRS = 12;

/**
 * The number of standard errors that takes the place of 1.96: Robbins's normal mixture. The risk is divided among the
 * `comparisons` that are made with one baseline.
 */
export function boundary(pairs: number, comparisons: number): number {
  return Math.sqrt((1 + TUNING_PAIRS / pairs) * Math.log((1 + pairs / TUNING_PAIRS) / (ALPHA / comparisons) ** 2));
}

export const addMoments = (parts: readonly Moments[]): Moments => sumFields(parts, "count", "sum", "squares");

export const momentsOf = (value: number): Moments => ({ count: 1, sum: value, squares: value ** 2 });

export const hasBothSides = ({ before, after }: Stratum) => before.count > 0 && after.count > 0;

const weightOf = ({ before, after }: Stratum) => (before.count * after.count) / (before.count + after.count);

/** How many values a side an even split would need to say as much. */
export const pairsIn = (strata: readonly Stratum[]) => 2 * sumOf(strata.filter(hasBothSides), weightOf);

function varianceOf({ count, sum, squares }: Moments): number {
  return count < 2 ? 0 : Math.max(0, squares - sum ** 2 / count) / (count - 1);
}

/** Each side's mean, with the same weight for a stratum on both. */
export function levelsOf(all: readonly Stratum[]) {
  const strata = all.filter(hasBothSides);
  const level = (side: keyof Stratum) =>
    sumOf(strata, (stratum) => (weightOf(stratum) * stratum[side].sum) / stratum[side].count) / sumOf(strata, weightOf);
  return strata.length === 0 ? null : { before: level("before"), after: level("after") };
}

/**
 * The standard error of `after` less `scale` times `before`, as the larger of two. That of dealing the same values
 * again holds when a small side has yet to meet a huge value, and Welch's holds when it just has.
 */
export function errorOf(all: readonly Stratum[], scale: number): number {
  const strata = all.filter(hasBothSides);
  const dealt = sumOf(strata, ({ before, after }) => {
    const [sum, squares] = [after.sum + scale * before.sum, after.squares + scale ** 2 * before.squares];
    return weightOf({ before, after }) * varianceOf({ count: before.count + after.count, sum, squares });
  });
  const welch = sumOf(strata, ({ before, after }) => {
    const variance = varianceOf(after) / after.count + (scale ** 2 * varianceOf(before)) / before.count;
    return weightOf({ before, after }) ** 2 * variance;
  });
  return Math.sqrt(Math.max(dealt, welch)) / sumOf(strata, weightOf);
}

/** An interval that reaches this many times its estimate has no end there. */
const WIDEST = 1e4;
const HALVINGS = 24;

/** The relative change in the mean of positive values. Its interval holds each ratio that the boundary cannot reject. */
export function changeSequence(strata: readonly Stratum[], comparisons = 1) {
  const levels = levelsOf(strata);
  if (!levels?.before) return null;
  const { before, after } = levels;
  const errors = boundary(pairsIn(strata), comparisons);
  const rejects = (ratio: number) => Math.abs(after - ratio * before) > errors * errorOf(strata, ratio);
  const end = (factor: number) => {
    let [inside, outside] = [after / before, (after / before) * factor];
    if (!rejects(outside)) return null;
    for (let halving = 0; halving < HALVINGS; halving++) {
      const middle = Math.sqrt(inside * outside);
      if (rejects(middle)) outside = middle;
      else inside = middle;
    }
    return outside - 1;
  };
  const high = end(WIDEST);
  const interval: Range | null = high === null ? null : { low: end(1 / WIDEST) ?? -1, high };
  return { mean: after / before - 1, interval };
}

/** As in Wilson's interval, the second term keeps it open while every score is the same. */
export function scoreMargin(error: number, pairs: number, comparisons: number): number {
  const errors = boundary(pairs, comparisons);
  return errors * Math.sqrt(error ** 2 + errors ** 2 / (2 * pairs ** 2));
}

/** The difference in the mean of scores from 0 to 1. */
export function differenceSequence(strata: readonly Stratum[], comparisons = 1): Estimate | null {
  const levels = levelsOf(strata);
  if (!levels) return null;
  const mean = levels.after - levels.before;
  const margin = scoreMargin(errorOf(strata, 1), pairsIn(strata), comparisons);
  return { mean, low: Math.max(-1, mean - margin), high: Math.min(1, mean + margin) };
}
