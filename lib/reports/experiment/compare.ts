import { directionOf } from "@/lib/engine/range";
import { relativeChange, sumOf } from "@/lib/engine/stats/basics";
import {
  addMoments,
  changeSequence,
  differenceSequence,
  levelsOf,
  type Moments,
  type Stratum,
} from "@/lib/engine/stats/sequence";
import { MIN_TASKS } from "../arms/sets";
import { boundedChange, type Filling } from "../arms/unfinished";
import type { SIGNS, VariantChange } from "../schemas/test-result";
import { type Cell, countOf, groupsOf, isFinished, type Sides, strataOf } from "./cells";

/** What is the same for every variant of a test. */
export interface Terms {
  /** Tokens stand for cost where a conversation has no price. */
  measure: "cost" | "tokens";
  comparisons: number;
  acceptedLoss: number;
}

const SIDES = ["before", "after"] as const;

const isEnough = (strata: Stratum[]) =>
  SIDES.every((side) => sumOf(strata, (stratum) => stratum[side].count) >= MIN_TASKS);

const raised = ({ count, sum, squares }: Moments, by: number): Moments => ({
  count,
  sum: sum + count * by,
  squares: squares + 2 * by * sum + count * by ** 2,
});

export function costStrata(groups: Sides[], { measure }: Terms, filling: Filling = null) {
  return strataOf(groups, (cell, side) =>
    isFinished(cell) ? cell[measure] : filling && raised(cell[measure], filling[side]),
  );
}

export function costChange(sides: Sides, terms: Terms) {
  const groups = groupsOf(sides);
  const spending = SIDES.map((side) => {
    const cells = groups.flatMap((group) => group[side]);
    const unfinished = countOf(cells.filter((cell) => !isFinished(cell)));
    return { spent: addMoments(cells.map((cell) => cell[terms.measure])), unfinished };
  });
  return boundedChange(spending, (filling) => {
    const strata = costStrata(groups, terms, filling);
    const change = changeSequence(strata, terms.comparisons);
    return change && (isEnough(strata) ? change : { ...change, interval: null });
  });
}

/** With `solvedOn`, the doubtful outcomes count as solved on that side and as failed on the other. */
export function outcomeStrata(groups: Sides[], solvedOn?: keyof Stratum) {
  return strataOf(groups, ({ outcome, doubtful }, side) => {
    const solved = side === solvedOn ? doubtful : 0;
    return solvedOn ? addMoments([outcome, { count: doubtful, sum: solved, squares: solved }]) : outcome;
  });
}

export function qualityChange(groups: Sides[], { comparisons, acceptedLoss }: Terms): VariantChange["quality"] {
  const strata = outcomeStrata(groups);
  const known = differenceSequence(strata, comparisons);
  if (!known) return null;
  const [worst, best] = SIDES.map((side) => differenceSequence(outcomeStrata(groups, side), comparisons));
  const [low, high] = [Math.min(known.low, worst?.low ?? 1), Math.max(known.high, best?.high ?? -1)];
  const direction = directionOf({ low, high });
  const lesser = low >= -acceptedLoss ? "no-worse" : direction === "less" ? "worse" : "not-enough-evidence";
  const finding = !isEnough(strata) ? "not-enough-evidence" : direction === "more" ? "better" : lesser;
  return { mean: known.mean, low, high, finding };
}

type Sign = (typeof SIGNS)[number];

/** A provider's errors are what cuts conversations short, so those count for them. */
export const signIn = (sign: Sign) => (cell: Cell) =>
  isFinished(cell) || sign === "providerErrors" ? { count: cell.signed, sum: cell[sign], squares: 0 } : null;

export function signChange(groups: Sides[], sign: Sign): number | null {
  const levels = levelsOf(strataOf(groups, signIn(sign)));
  return levels && relativeChange(levels.before, levels.after);
}
