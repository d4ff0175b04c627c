import { accuracyColumn, differenceColumn, NONE, perSolvedColumn, WRITER_CALLS } from "@/components/report/columns";
import type { Column } from "@/components/ui/table";
import {
  formatChange,
  formatCount,
  formatCountOf,
  formatDuration,
  formatPercent,
  formatPoints,
  formatTokens,
  formatUsd,
} from "@/lib/engine/format";
import { formatRange } from "@/lib/engine/range";
import { ratio } from "@/lib/engine/stats/basics";
import { agrees, spendChange } from "@/lib/reports/arms/verdict";
import { MeasuredChange } from "./measured-change";
import type { SetRow } from "./rows";

const changeNote =
  (measure: "cost" | "tokens" | "steps") =>
  ({ change }: SetRow) =>
    change?.[measure] && <MeasuredChange change={change[measure]} tasks={change.tasks} />;

export const RESULT_COLUMNS: Column<SetRow>[] = [
  { title: "Tasks", value: ({ tasks }) => formatCount(tasks), note: ({ traces }) => formatCountOf(traces, "trace") },
  accuracyColumn("The mean outcome over the set's tasks, with its 95% interval."),
  differenceColumn(
    "Points of accuracy gained or lost against the baseline, with the 95% interval.",
    (row: SetRow) => row.change?.accuracy,
  ),
  {
    title: "Wins / losses",
    explanation: "Tasks on which it did better, and worse, than the baseline. Only paired sets have them.",
    value: ({ change }) =>
      change &&
      (change.accuracy?.wins == null
        ? NONE
        : `${formatCount(change.accuracy.wins)} / ${formatCount(change.accuracy.losses)}`),
    note: ({ change }) =>
      change && (change.paired ? change.accuracy && `of ${formatCount(change.accuracy.tasks)}` : "not paired"),
  },
  { title: "Tokens", value: ({ perTask }) => formatTokens(perTask.tokens), note: changeNote("tokens") },
  {
    title: "Cost",
    className: "font-medium",
    value: ({ perTask }) => formatUsd(perTask.costUsd),
    note: changeNote("cost"),
  },
  perSolvedColumn("The cost of all traces that have an outcome, divided by the sum of their outcomes."),
];

export const EFFORT_COLUMNS: Column<SetRow>[] = [
  { title: "Total spend", value: ({ costUsd }) => formatUsd(costUsd) },
  WRITER_CALLS,
  { title: "Cache hits", value: ({ cacheRead, input }) => formatPercent(cacheRead && ratio(cacheRead, input)) },
  {
    title: "Steps in a task",
    value: ({ perTask }) => perTask.steps.toFixed(1),
    note: ({ change }) => change?.steps && formatChange(change.steps.mean),
  },
  {
    title: "Reasoning per reply",
    explanation:
      "Tokens, as the provider counted them or else from the text. Sealed reasoning without a count is left out.",
    value: ({ reasoningPerReply }) => formatCount(reasoningPerReply),
  },
  {
    title: "Latency",
    explanation: "The median time from one of the agent's requests to the end of its reply. Not every log has it.",
    value: ({ latencyMs }) => (latencyMs ? formatDuration(latencyMs.median) : NONE),
    note: ({ latencyMs }) => latencyMs && `95% within ${formatDuration(latencyMs.p95)}`,
  },
  {
    title: "Waiting in a task",
    explanation: "The latencies of all of a task's calls added up, summaries too.",
    value: ({ perTask }) => (perTask.waitMs === null ? NONE : formatDuration(perTask.waitMs)),
  },
];

export const PREDICTION_COLUMNS: Column<SetRow>[] = [
  {
    title: "Predicted change",
    explanation: "Simulated: the baseline's traces of the same tasks, replayed under this set's strategy.",
    value: ({ change }) => change?.prediction && <span className="font-medium">{formatRange(change.prediction)}</span>,
    note: ({ change }) =>
      `in ${change?.cost ? "cost" : "tokens"}${change?.prediction?.usesStandIn ? ", with estimated summaries" : ""}`,
  },
  {
    title: "Measured change",
    className: "font-medium",
    value: ({ change }) => change && <MeasuredChange change={spendChange(change)} tasks={change.tasks} />,
    note: ({ change }) => {
      const interval = change && spendChange(change)?.interval;
      return interval && formatRange(interval);
    },
  },
  {
    title: "Agreement",
    explanation: "Whether the predicted range meets the 95% interval of the measured change.",
    value: ({ change }) => {
      const meets = change && agrees(change);
      return meets === null ? NONE : meets ? "Within the interval" : "Outside the interval";
    },
  },
  {
    title: "Steps",
    explanation: "The measured change in steps. A replay assumes none, so it is the usual reason for a gap.",
    value: ({ change }) => formatChange(change?.steps?.mean ?? null),
  },
  {
    title: "Predicted facts kept",
    explanation:
      "Simulated: of the facts that the agent went on to use, the share still in its prompt. It is not accuracy.",
    value: ({ change }) => formatPercent(change?.prediction?.retention ?? null, 1),
  },
  {
    title: "Change in accuracy",
    value: ({ change }) => (change?.accuracy ? `${formatPoints(change.accuracy.mean)} points` : NONE),
  },
];
