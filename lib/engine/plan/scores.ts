import type { Range } from "@/lib/engine/range";
import { ratio } from "@/lib/engine/stats/basics";
import { unitsIn, type Weights } from "@/lib/engine/stats/resample";
import type { Candidate, Field } from "./candidates";

/** What a candidate does by itself to some weighting of the traces. The range is its share of their cost. */
export interface Score extends Range {
  candidate: Candidate;
  /** What it is ranked by. */
  worth: number;
  /** The shares of the needed facts. Where none was needed, nothing shows that it is safe to remove any history. */
  lost: number | null;
  assumed: number;
  barred: boolean;
}

export const worthOf = ({ atMost }: Candidate, low: number, high: number) => (atMost ? high : (low + high) / 2);

type Sums = Record<"low" | "high" | "missed" | "assumed" | "barred", number>;

/** What some traces add up to, and each of some candidates in them. */
export interface Totals {
  cost: number;
  needed: number;
  sums: Sums[];
}

/** A plan scores each candidate under thousands of weightings, and one loop for the five sums is several times quicker. */
function sumsOf(candidate: Candidate, weights: Weights, traces: number[]): Sums {
  const { saved, missed: missedIn, assumed: assumedIn, barred: barredIn } = candidate;
  const { low: lowIn, high: highIn } = saved;
  let low = 0;
  let high = 0;
  let missed = 0;
  let assumed = 0;
  let barred = 0;
  for (let at = 0; at < traces.length; at++) {
    const trace = traces[at] as number;
    const weight = weights[trace] as number;
    low += (lowIn[trace] as number) * weight;
    high += (highIn[trace] as number) * weight;
    missed += (missedIn[trace] as number) * weight;
    assumed += (assumedIn[trace] as number) * weight;
    barred += (barredIn[trace] as number) * weight;
  }
  return { low, high, missed, assumed, barred };
}

function sumIn(values: Float64Array, weights: Weights, traces: number[]): number {
  let total = 0;
  for (const trace of traces) total += (values[trace] as number) * (weights[trace] as number);
  return total;
}

export function totalsOf(field: Field, candidates: Candidate[], weights: Weights, traces = unitsIn(weights)): Totals {
  const sums = candidates.map((candidate) => sumsOf(candidate, weights, traces));
  return { cost: sumIn(field.cost, weights, traces), needed: sumIn(field.needed, weights, traces), sums };
}

/** The totals of the traces that are not in `part`. Where only those in it have any of a figure, exactly none is left. */
export function totalsWithout(whole: Totals, part: Totals): Totals {
  const sums = whole.sums.map(({ low, high, missed, assumed, barred }, index) => {
    const less = part.sums[index] as Sums;
    return {
      low: low - less.low,
      high: high - less.high,
      missed: missed - less.missed,
      assumed: assumed - less.assumed,
      barred: barred - less.barred,
    };
  });
  return { cost: whole.cost - part.cost, needed: whole.needed - part.needed, sums };
}

export const scoresOf = (field: Field, weights: Weights) =>
  toScores(field.candidates, totalsOf(field, field.candidates, weights));

export function toScores(candidates: Candidate[], { cost, needed, sums: all }: Totals): Score[] {
  return candidates.map((candidate, index) => {
    const sums = all[index] as Sums;
    const [one, other] = [ratio(sums.low, cost) ?? 0, ratio(sums.high, cost) ?? 0];
    const [low, high] = [Math.min(one, other), Math.max(one, other)];
    const keepsHistory = candidate.tier === 1 || candidate.tier === 4;
    return {
      candidate,
      low,
      high,
      worth: worthOf(candidate, low, high),
      lost: keepsHistory ? 0 : ratio(sums.missed, needed),
      assumed: ratio(sums.assumed, needed) ?? 0,
      barred: sums.barred > 0,
    };
  });
}
