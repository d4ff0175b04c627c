import { formatCount, formatCountOf } from "@/lib/engine/format";
import { BASELINE_SPEC, prunesAny } from "@/lib/engine/strategies/spec";
import { WARNING_KINDS } from "@/lib/reports/schemas/arm-comparison";
import type { SetResult } from "./report";
import { MIN_TASKS } from "./sets";

type Kind = (typeof WARNING_KINDS)[number];

function aboutTasks({ name, tasks, change, tracesWithoutTaskId }: SetResult, baseline: SetResult): string | false {
  if (!change) return false;
  const { paired, sharedTasks } = change;
  if (!paired) {
    const why =
      tracesWithoutTaskId + baseline.tracesWithoutTaskId > 0
        ? `${formatCountOf(tracesWithoutTaskId + baseline.tracesWithoutTaskId, "of their traces has", "of their traces have")} no task id`
        : `they have ${sharedTasks === 0 ? "no task" : `only ${formatCountOf(sharedTasks, "task")}`} in common`;
    return `${name} and ${baseline.name} are not paired, since ${why}. A difference may come from the work and not from the agent.`;
  }
  return (
    sharedTasks < Math.max(tasks, baseline.tasks) &&
    `${name} has ${formatCountOf(tasks, "task")} and ${baseline.name} has ${formatCount(baseline.tasks)}. Changes are over the ${formatCount(sharedTasks)} that both have, while each set's own figures cover all of its tasks.`
  );
}

function aboutPrediction({ name, spec, change }: SetResult, baseline: SetResult): string | false {
  if (!change || spec === null) return false;
  if (prunesAny([spec]))
    return `${name} has no prediction here, since replaying it takes LLMLingua's model. Replay the baseline in a comparison of its own.`;
  return (
    (baseline.spec ?? BASELINE_SPEC) !== BASELINE_SPEC &&
    `${baseline.name} already ran under a strategy, so the prediction for ${name} applies one strategy on top of another.`
  );
}

const ofTraces = (count: number, traces: number, name: string) =>
  count > 0 && `${formatCount(count)} of ${formatCount(traces)} in ${name}`;

/** What is said once, before the sets that it applies to. */
const LEADS: Partial<Record<Kind, string>> = {
  outcomes: "Traces without an outcome are left out of the accuracy, which is too high if they failed",
  provider: "Traces that were cut short, or that a provider's failure disturbed, are left out of the accuracy",
  unfinished:
    "Traces that were cut short are left out of the cost of a task. They widen its interval, and no change is given if they could account for most of it",
  fallback: "In some traces the gateway sent a request without the strategy, which makes its effect look smaller",
  unpriced: "Some traces are unpriced, so tokens stand for cost",
  unnamed: "To price logs that name no model, compare them again and name the model that they ran on",
  estimated: "Where no usage was logged, tokens and cache hits are estimated from the text",
  small: `A verdict needs at least ${MIN_TASKS} tasks`,
};

/** Each check gives false, or else a sentence about one set or a phrase to follow its lead. */
const CHECKS: Record<Kind, (set: SetResult, baseline: SetResult) => string | false> = {
  overlap: ({ name, change }, baseline) =>
    change !== null &&
    change.sharedTraces > 0 &&
    `${formatCountOf(change.sharedTraces, "trace is", "traces are")} in both ${baseline.name} and ${name}, which makes them look more alike than they are.`,
  models: ({ name, models }, baseline) =>
    models.join() !== baseline.models.join() &&
    `${name} used ${models.join(", ") || "an unnamed model"}, and ${baseline.name} used ${baseline.models.join(", ") || "an unnamed model"}. A difference may come from the model.`,
  tasks: aboutTasks,
  outcomes: ({ name, traces, scoredTraces, providerFailedTraces = 0 }) =>
    ofTraces(traces - scoredTraces - providerFailedTraces, traces, name),
  provider: ({ name, traces, providerFailedTraces = 0 }) => ofTraces(providerFailedTraces, traces, name),
  unfinished: ({ name, traces, unfinishedTraces = 0 }) => ofTraces(unfinishedTraces, traces, name),
  fallback: ({ name, traces, fallbackTraces }) => ofTraces(fallbackTraces, traces, name),
  unpriced: ({ name, traces, unpricedTraces }) => ofTraces(unpricedTraces, traces, name),
  unnamed: ({ name, unpricedTraces, models }) => unpricedTraces > 0 && models.length === 0 && name,
  estimated: ({ name, estimatedCalls }) => estimatedCalls > 0 && `${formatCountOf(estimatedCalls, "call")} in ${name}`,
  small: ({ name, change }) => {
    const tasks = change?.accuracy?.tasks ?? change?.tasks ?? MIN_TASKS;
    return tasks < MIN_TASKS && `${name} is compared on ${formatCount(tasks)}`;
  },
  prediction: aboutPrediction,
};

/** Where the sets are not comparable, the gravest first. */
export function warningsOf(sets: readonly SetResult[], baseline: SetResult): { kind: Kind; text: string }[] {
  return WARNING_KINDS.flatMap((kind) => {
    const parts = sets.flatMap((set) => CHECKS[kind](set, baseline) || []);
    const text = LEADS[kind] ? `${LEADS[kind]}: ${parts.join("; ")}.` : parts.join(" ");
    return parts.length > 0 ? { kind, text } : [];
  });
}
