import type { z } from "zod";
import { pairedDifference } from "@/lib/engine/lab/accuracy";
import { changeBetween, type Estimate } from "@/lib/engine/range";
import { mean, ratio, relativeChange, sum } from "@/lib/engine/stats/basics";
import { bootstrapGroups, bootstrapInterval } from "@/lib/engine/stats/bootstrap";
import { wilsonInterval } from "@/lib/engine/stats/intervals";
import { addMoments, momentsOf } from "@/lib/engine/stats/sequence";
import { BASELINE_SPEC } from "@/lib/engine/strategies/spec";
import { accuracyFinding } from "@/lib/engine/verdict";
import type { accuracyDifference } from "../schemas/arm-comparison";
import type { Replayed } from "./predict";
import { MIN_TASKS } from "./sets";
import { type Attempt, type Figure, type Matching, scoreOf, type Task, taskMean, taskMeans, tokensOf } from "./tasks";
import { boundedChange } from "./unfinished";

export type Contrast = ReturnType<typeof contrast>;
export type Change = NonNullable<ReturnType<typeof changeIn>>;

const scoresOf = (tasks: readonly Task<Attempt>[]) => tasks.flatMap((task) => scoreOf(task) ?? []);

export function accuracyOf(tasks: readonly Task<Attempt>[]): Estimate | null {
  const scores = scoresOf(tasks);
  const centre = mean(scores);
  return centre === null ? null : { mean: centre, ...wilsonInterval(centre, scores.length) };
}

function pairsOf<One>({ before, after }: Matching<One>, figure: Figure<One>): [number, number][] {
  return before.flatMap((task, index) => {
    const [from, to] = [taskMean(task, figure), taskMean(after[index] ?? [], figure)];
    return from === null || to === null ? [] : [[from, to]];
  });
}

type AccuracyChange = z.output<typeof accuracyDifference>;

function pairedAccuracy(matching: Matching<Attempt>): AccuracyChange | null {
  const differences = pairsOf(matching, ({ outcome }) => outcome).map(([from, to]) => to - from);
  const difference = pairedDifference(differences, differences.length);
  if (!difference) return null;
  const { pairs, ...figures } = difference;
  return { ...figures, tasks: pairs };
}

function unpairedAccuracy({ before, after }: Matching<Attempt>): AccuracyChange | null {
  const [from, to] = [accuracyOf(before), accuracyOf(after)];
  if (!from || !to) return null;
  const change = changeBetween(from, to);
  const tasks = Math.min(scoresOf(before).length, scoresOf(after).length);
  return { ...change, tasks, wins: null, losses: null, finding: accuracyFinding(tasks, change) };
}

export function accuracyChange(matching: Matching<Attempt>): AccuracyChange | null {
  const change = matching.paired ? pairedAccuracy(matching) : unpairedAccuracy(matching);
  return change && change.tasks < MIN_TASKS ? { ...change, finding: "not-enough-evidence" } : change;
}

/** The relative change in a figure's mean over tasks. It is unknown if the figure is unknown for any trace. */
export function changeIn<One>(matching: Matching<One>, figure: Figure<One>) {
  const { before, after, paired } = matching;
  if ([...before, ...after].flat().some((trial) => figure(trial) === null)) return null;
  const sides = [taskMeans(before, figure), taskMeans(after, figure)];
  const between = ([from = [], to = []]: number[][]) => relativeChange(mean(from), mean(to));
  const change = between(sides);
  if (change === null) return null;
  const interval = paired
    ? bootstrapInterval(pairsOf(matching, figure), (pairs) =>
        between([pairs.map(([from]) => from), pairs.map(([, to]) => to)]),
      )
    : bootstrapGroups(sides, between);
  return { mean: change, interval };
}

/** The same where some traces are unfinished. */
function wholeChangeIn(matching: Matching, figure: Figure) {
  const { before, after, paired } = matching;
  if ([...before, ...after].flat().some((trial) => figure(trial) === null)) return { change: null, withheld: false };
  const sides = [before.flat(), after.flat()].map((trials) => ({
    spent: addMoments(trials.map((trial) => momentsOf(figure(trial) ?? 0))),
    unfinished: trials.filter(({ unfinished }) => unfinished).length,
  }));
  return boundedChange(sides, (filling) => {
    const [from = [], to = []] = (["before", "after"] as const).map((side) =>
      matching[side].map((task) =>
        task.flatMap((trial) =>
          !trial.unfinished ? (figure(trial) ?? 0) : filling ? (figure(trial) ?? 0) + filling[side] : [],
        ),
      ),
    );
    const isPair = (_: number[], index: number) => !paired || Boolean(from[index]?.length && to[index]?.length);
    return changeIn({ ...matching, before: from.filter(isPair), after: to.filter(isPair) }, (value) => value);
  });
}

/** What the replay expects of a spec, on the tasks and in the measure of the measured change. */
function predictionOf(tasks: readonly Task[], spec: string, isPriced: boolean) {
  const replays = tasks.flat().flatMap((trial) => trial.replays[spec] ?? []);
  const level = (of: string, key: keyof Omit<Replayed, "usesStandIn">) =>
    mean(taskMeans(tasks, (trial) => trial.replays[of]?.[key] ?? null));
  const from = level(BASELINE_SPEC, isPriced ? "costUsd" : "tokens");
  const ends = (isPriced ? (["costUsd", "costWithRefetchUsd"] as const) : (["tokens"] as const)).flatMap(
    (key) => relativeChange(from, level(spec, key)) ?? [],
  );
  if (ends.length === 0) return null;
  const needed = sum(replays.map((replay) => replay.needed));
  return {
    low: Math.min(...ends),
    high: Math.max(...ends),
    retention: ratio(needed - sum(replays.map(({ missed }) => missed)), needed),
    usesStandIn: replays.some(({ usesStandIn }) => usesStandIn),
  };
}

/** One set against the baseline. */
export function contrast(matching: Matching, spec: string | null) {
  const { paired, sharedTasks, before, after } = matching;
  const baselineIds = new Set(before.flat().map(({ traceId }) => traceId));
  const [cost, tokens] = [wholeChangeIn(matching, ({ costUsd }) => costUsd), wholeChangeIn(matching, tokensOf)];
  const withheld = cost.withheld || (!cost.change && tokens.withheld);
  return {
    paired,
    sharedTasks,
    sharedTraces: after.flat().filter(({ traceId }) => baselineIds.has(traceId)).length,
    /** How many were compared: the pairs, or those of the smaller side. */
    tasks: Math.min(before.length, after.length),
    accuracy: accuracyChange(matching),
    cost: cost.change,
    tokens: withheld ? null : tokens.change,
    steps: withheld ? null : wholeChangeIn(matching, ({ steps }) => steps).change,
    /** Unfinished traces could account for most of the change in cost. */
    ...(withheld && { withheld: true as const }),
    prediction: spec === null ? null : predictionOf(before, spec, cost.change !== null || cost.withheld),
  };
}
