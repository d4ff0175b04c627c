import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { directionOf } from "@/lib/engine/range";
import { mean, relativeChange } from "@/lib/engine/stats/basics";
import { bootstrapGroups } from "@/lib/engine/stats/bootstrap";
import { boundary, changeSequence, errorOf, levelsOf, pairsIn, type Stratum } from "@/lib/engine/stats/sequence";
import { MIN_TASKS } from "@/lib/reports/arms/sets";

type Judge = (stratum: Stratum, values: number[][]) => boolean;

interface Looks {
  /** What each side's values are drawn from. */
  before: number[];
  after?: number[];
  conversations: number;
  runs: number;
  /** The chance of the baseline. */
  control?: number;
  judge: Judge;
}

/** The share of seeded tests in which `judge` says yes at some time, with a look after every conversation. */
export function shareOfVerdicts({ before, after = before, conversations, runs, control = 0.5, judge }: Looks): number {
  const random = xoroshiro128plus(7);
  const run = () => {
    const stratum = { before: { count: 0, sum: 0, squares: 0 }, after: { count: 0, sum: 0, squares: 0 } };
    const values: number[][] = [[], []];
    for (let look = 0; look < conversations; look++) {
      const side = Number(uniformInt(random, 0, 999) >= control * 1000);
      const [pool, moments] = side ? [after, stratum.after] : [before, stratum.before];
      const value = pool[uniformInt(random, 0, pool.length - 1)];
      values[side].push(value);
      moments.count++;
      moments.sum += value;
      moments.squares += value ** 2;
      if (values.every(({ length }) => length >= MIN_TASKS) && judge(stratum, values)) return true;
    }
    return false;
  };
  return Array.from({ length: runs }, run).filter(Boolean).length / runs;
}

/** Working out an interval at every look would take minutes, so one is worked out only past so many standard errors. */
function isPast(stratum: Stratum, errors: number, ratio = 1) {
  const { before, after } = levelsOf([stratum]);
  return Math.abs(after - ratio * before) > errors * errorOf([stratum], ratio);
}

/** Whether the sequence leaves out this change in cost. */
export const sequenceExcludes =
  (change: number): Judge =>
  (stratum) => {
    if (!isPast(stratum, boundary(pairsIn([stratum]), 1), 1 + change)) return false;
    const { interval } = changeSequence([stratum]);
    return interval !== null && (interval.high < change || interval.low > change);
  };

/** It passes over some looks at which the bootstrap would speak, so its rate is a lower bound. */
export const bootstrapFindsChange: Judge = (stratum, values) =>
  isPast(stratum, 1.96) &&
  directionOf(bootstrapGroups(values, ([from, to]) => relativeChange(mean(from), mean(to)))) !== "unclear";
