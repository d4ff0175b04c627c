import { groupBy } from "@/lib/engine/lists";
import { mean } from "@/lib/engine/stats/basics";
import type { Measures } from "./measure";
import type { Replayed } from "./predict";

/** One try at a task. */
export interface Attempt {
  traceId: string;
  taskId: string | null;
  outcome: number | null;
}

/** One trace in one set. */
export interface Trial extends Attempt, Measures {
  /** The gateway sent one of its requests without the strategy. */
  fellBack: boolean;
  /** The provider failed its last request, so its outcome says nothing of the strategy and is left out. */
  providerFailed?: boolean;
  /** It was cut short, or is still running, so its cost is not that of a whole task. */
  unfinished?: boolean;
  /** By spec. Only the baseline's traces are replayed. */
  replays: Record<string, Replayed>;
}

/** The trials of one task. Every mean and interval is over these, so that repeating a task adds no weight to it. */
export type Task<One = Trial> = One[];

/** A trace without a task id is a task of its own. */
export function tasksOf<One extends Attempt>(trials: readonly One[]): Map<string, Task<One>> {
  return groupBy(trials, ({ taskId, traceId }) => (taskId === null ? `trace ${traceId}` : `task ${taskId}`));
}

export type Figure<One = Trial> = (trial: One) => number | null;

/** Over the trials for which it is known. */
export const taskMean = <One>(task: Task<One>, figure: Figure<One>) =>
  mean(task.flatMap((trial) => figure(trial) ?? []));

export const taskMeans = <One>(tasks: readonly Task<One>[], figure: Figure<One>) =>
  tasks.flatMap((task) => taskMean(task, figure) ?? []);

export const finishedOf = (tasks: readonly Task[]) =>
  tasks.map((task) => task.filter(({ unfinished }) => !unfinished)).filter(({ length }) => length > 0);

export const scoreOf = (task: Task<Attempt>) => taskMean(task, ({ outcome }) => outcome);

export const tokensOf: Figure<Pick<Measures, "input" | "output">> = ({ input, output }) => input + output;

/** The tasks that a set and the baseline are compared on. If they are paired, the two lists are in the same order. */
export interface Matching<One = Trial> {
  paired: boolean;
  sharedTasks: number;
  before: Task<One>[];
  after: Task<One>[];
}

/** A few tasks in common would speak for neither set, so pairing needs half of the smaller one's. */
export function matchTasks<One extends Attempt>(baseline: readonly One[], trials: readonly One[]): Matching<One> {
  const [before, after] = [tasksOf(baseline), tasksOf(trials)];
  const shared = [...before.keys()].filter((key) => key.startsWith("task ") && after.has(key));
  const paired = shared.length > 0 && shared.length * 2 >= Math.min(before.size, after.size);
  const compared = (tasks: Map<string, Task<One>>) =>
    paired ? shared.map((key) => tasks.get(key) ?? []) : [...tasks.values()];
  return { paired, sharedTasks: shared.length, before: compared(before), after: compared(after) };
}
