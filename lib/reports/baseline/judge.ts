import { formatCountOf, formatPercent, formatPoints, ROUNDING } from "@/lib/engine/format";
import { mean, ratio, sum } from "@/lib/engine/stats/basics";
import { accuracyChange, changeIn } from "../arms/contrast";
import { type Matching, matchTasks, scoreOf, taskMean, taskMeans, tasksOf, tokensOf } from "../arms/tasks";
import type { Figures } from "./file";

export interface Limits {
  /** As a share of the baseline's cost per task. */
  maxCostRise: number;
  /** As a share of all tasks: 0.05 is 5 points. */
  maxAccuracyDrop: number;
  allowMissing: boolean;
}

export interface Failure {
  kind: "cost" | "accuracy" | "unpriced" | "no-outcomes" | "missing-tasks" | "unread-files";
  message: string;
}

type Attempt = Figures & { traceId: string };
type Task = Attempt[];

const numbered = (figures: Figures, at: number): Attempt => ({ ...figures, traceId: `${at}` });
const costOf = ({ costUsd }: Attempt) => costUsd;
const isPriced = (tasks: Task[]) => tasks.flat().every(({ costUsd }) => costUsd !== null);

function sideOf(tasks: Task[]) {
  const attempts = tasks.flat();
  const scores = tasks.flatMap((task) => scoreOf(task) ?? []);
  const logged = attempts.filter(({ cacheRead }) => cacheRead !== null);
  return {
    tasks: tasks.length,
    traces: attempts.length,
    scoredTasks: scores.length,
    accuracy: mean(scores),
    costPerTaskUsd: isPriced(tasks) ? mean(taskMeans(tasks, costOf)) : null,
    tokensPerTask: mean(taskMeans(tasks, tokensOf)),
    stepsPerTask: mean(taskMeans(tasks, ({ steps }) => steps)),
    cacheHitRate: ratio(sum(logged.map(({ cacheRead }) => cacheRead ?? 0)), sum(logged.map(({ input }) => input))),
    estimatedCalls: sum(attempts.map(({ estimatedCalls }) => estimatedCalls)),
    models: [...new Set(attempts.flatMap(({ models }) => models))].sort(),
  };
}

/** Tasks that were solved less often come first, then those whose cost rose most. */
function worseTasks(before: Task[], after: Task[], spendOf: (attempt: Attempt) => number | null, limits: Limits) {
  const resultOf = (task: Task) => ({ outcome: scoreOf(task), spend: taskMean(task, spendOf) ?? 0 });
  const rows = before.map((task, index) => {
    const [from, to] = [resultOf(task), resultOf(after[index] ?? [])];
    const lost = from.outcome === null || to.outcome === null ? 0 : Math.max(0, from.outcome - to.outcome);
    return { taskId: task[0]?.taskId ?? "", from, to, lost, rise: to.spend - from.spend };
  });
  return rows
    .filter(({ lost, rise, from }) => lost > ROUNDING || rise > from.spend * limits.maxCostRise + ROUNDING)
    .sort((a, b) => b.lost - a.lost || b.rise - a.rise)
    .map(({ taskId, from, to }) => ({ taskId, baseline: from, current: to }));
}

/** How many tasks lack an outcome that the baseline leads one to expect. */
function lostOutcomes({ paired, before, after }: Matching<Attempt>): number {
  const isScored = (task: Task | undefined) => scoreOf(task ?? []) !== null;
  if (paired) return after.filter((task, at) => isScored(before[at]) && !isScored(task)).length;
  const isExpected = before.every(isScored) || (before.some(isScored) && !after.some(isScored));
  return isExpected ? after.filter((task) => !isScored(task)).length : 0;
}

/**
 * Holds new traces to a baseline. Whatever could hide a loss fails too: a run that crashed leaves no trace and no
 * outcome, and would otherwise look cheap and accurate.
 */
export function judge(saved: readonly Figures[], fresh: readonly Figures[], limits: Limits, failedFiles: number) {
  const [olds, news] = [saved.map(numbered), fresh.map(numbered)];
  const matching = matchTasks(olds, news);
  const { paired, before, after } = matching;
  const [baseline, current] = [sideOf(before), sideOf(after)];
  const unit = isPriced([...before, ...after]) ? ("usd" as const) : ("tokens" as const);
  const spendOf = unit === "usd" ? costOf : tokensOf;
  const [cost, accuracy] = [changeIn(matching, spendOf), accuracyChange(matching)];

  const ids = new Set(news.map(({ taskId }) => taskId));
  const missingTasks = [...new Set(olds.flatMap(({ taskId }) => (taskId === null || ids.has(taskId) ? [] : taskId)))];
  const unscored = lostOutcomes(matching);

  const failures: Failure[] = [];
  const fail = (kind: Failure["kind"], message: string) => failures.push({ kind, message });
  const measure = unit === "usd" ? "Cost per task" : "Tokens per task";
  if (!cost) fail("cost", "The baseline used nothing, so no change can be measured from it.");
  else if (cost.mean > limits.maxCostRise + ROUNDING)
    fail(
      "cost",
      `${measure} rose by ${formatPercent(cost.mean, 1)}, and the limit is ${formatPercent(limits.maxCostRise, 1)}.`,
    );
  if (accuracy && -accuracy.mean > limits.maxAccuracyDrop + ROUNDING) {
    const [drop, limit] = [-accuracy.mean, limits.maxAccuracyDrop].map((size) => formatPoints(size).replace("+", ""));
    fail("accuracy", `Accuracy fell by ${drop} points, and the limit is ${limit}.`);
  }
  // Tokens stand for cost only while the models are the same.
  if (unit === "tokens" && (isPriced(before) !== isPriced(after) || `${baseline.models}` !== `${current.models}`))
    fail("unpriced", "Cost cannot be compared, since a model has no price. Give it one with --price on both sides.");
  if (unscored > 0 && !(limits.allowMissing && accuracy))
    fail(
      "no-outcomes",
      `The baseline has outcomes, and ${formatCountOf(unscored, "task has", "tasks have")} none now.`,
    );
  if (missingTasks.length > 0 && !limits.allowMissing)
    fail("missing-tasks", `${formatCountOf(missingTasks.length, "task")} of the baseline left no trace.`);
  if (failedFiles > 0) fail("unread-files", `${formatCountOf(failedFiles, "log")} could not be read.`);

  return {
    ...{ passed: failures.length === 0, failures, limits, paired, unit, baseline, current },
    costChange: cost && { mean: cost.mean, low: cost.interval?.low ?? null, high: cost.interval?.high ?? null },
    accuracyChange: accuracy && { mean: accuracy.mean, low: accuracy.low, high: accuracy.high },
    missingTasks,
    newTasks: tasksOf(news).size - after.length,
    worseTasks: paired ? worseTasks(before, after, spendOf, limits) : [],
  };
}

export type Judgement = ReturnType<typeof judge>;
