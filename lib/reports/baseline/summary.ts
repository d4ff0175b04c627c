import {
  formatChange,
  formatCount,
  formatCountOf,
  formatPercent,
  formatPoints,
  formatTokens,
  formatUsd,
} from "@/lib/engine/format";
import { formatRange, formatShift } from "@/lib/engine/range";
import { relativeChange } from "@/lib/engine/stats/basics";
import { literal, paragraphs, table } from "../markdown";
import type { Judgement } from "./judge";

/** A forge cuts a long comment short. */
const MOST_LISTED = 10;

type Change = { mean: number; low: number | null; high: number | null } | null;

const percent = (change: number | null) => formatChange(change, (size) => formatPercent(size, 1));

function withInterval(change: Change, format: (value: number) => string, unit = ""): string {
  if (!change) return "";
  const { mean, low, high } = change;
  const hasWidth = low !== null && high !== null && format(low) !== format(high);
  return `${format(mean)}${unit}${hasWidth ? ` (${formatRange({ low, high }, format)})` : ""}`;
}

function figures({ baseline, current, unit, costChange, accuracyChange, limits }: Judgement): string {
  type Key = "costPerTaskUsd" | "tokensPerTask" | "stepsPerTask" | "accuracy" | "cacheHitRate";
  const row = (name: string, key: Key, format: (value: number) => string, change?: string, limit = "") => {
    const [from, to] = [baseline[key], current[key]];
    const cells = [from, to].map((value) => (value === null ? "unknown" : format(value)));
    return from === null && to === null ? [] : [[name, ...cells, change ?? percent(relativeChange(from, to)), limit]];
  };
  const judged = [withInterval(costChange, percent), percent(limits.maxCostRise)];
  const points = (change: number) => `${formatPoints(change)} points`;
  const [from, to] = [baseline.cacheHitRate, current.cacheHitRate];
  const accuracy = [withInterval(accuracyChange, formatPoints, " points"), points(-limits.maxAccuracyDrop)];
  return table(
    ["", "Baseline", "Now", "Change", "Limit"],
    [
      ...row("Cost per task", "costPerTaskUsd", formatUsd, ...(unit === "usd" ? judged : [""])),
      ...row("Accuracy", "accuracy", (share) => formatPercent(share, 1), ...accuracy),
      ...row("Tokens per task", "tokensPerTask", formatTokens, ...(unit === "tokens" ? judged : [])),
      ...row("Steps per task", "stepsPerTask", (steps) => steps.toFixed(1)),
      ...row("Cache hit rate", "cacheHitRate", formatPercent, from === null || to === null ? "" : points(to - from)),
    ],
  );
}

const andMore = (all: unknown[]) =>
  all.length > MOST_LISTED ? ` and ${formatCount(all.length - MOST_LISTED)} more` : "";

function worse({ worseTasks, unit }: Judgement): string | null {
  if (worseTasks.length === 0) return null;
  const spend = unit === "usd" ? formatUsd : formatTokens;
  const result = (outcome: number | null) =>
    outcome === null ? "unknown" : outcome === 1 ? "solved" : outcome === 0 ? "failed" : formatPercent(outcome);
  const rows = worseTasks
    .slice(0, MOST_LISTED)
    .map(({ taskId, baseline, current }) => [
      literal(taskId),
      baseline.outcome === current.outcome
        ? result(current.outcome)
        : formatShift(baseline.outcome, current.outcome, result),
      formatShift(baseline.spend, current.spend, spend),
    ]);
  const rest = worseTasks.length > MOST_LISTED ? `\n\nThese${andMore(worseTasks)} got worse.` : "";
  return table(["Tasks that got worse", "Outcome", unit === "usd" ? "Cost" : "Tokens"], rows) + rest;
}

function notes(judgement: Judgement): string[] {
  const { paired, baseline, current, unit, failures, costChange, accuracyChange, missingTasks, newTasks } = judgement;
  const failed = (kind: string) => failures.some((failure) => failure.kind === kind);
  const mayBeChance =
    (failed("cost") && (costChange?.low ?? 0) <= 0) || (failed("accuracy") && (accuracyChange?.high ?? 0) >= 0);
  const [from, to] = [baseline, current].map(({ models }) => models.map(literal).join(", "));
  const estimated = baseline.estimatedCalls + current.estimatedCalls;
  const missing = missingTasks.slice(0, MOST_LISTED).map(literal).join(", ");
  return [
    paired
      ? `Compared on the same ${formatCountOf(current.tasks, "task")}${newTasks > 0 ? `, leaving out ${formatCountOf(newTasks, "new one")}` : ""}.`
      : `${formatCountOf(current.tasks, "task")} against ${formatCount(baseline.tasks)}, not paired by task id, so a change may come from different work.`,
    mayBeChance && "So few or such varied tasks could differ this much by chance. More of them would settle it.",
    missing && `Without a trace: ${missing}${andMore(missingTasks)}.`,
    from !== to && `The models changed: ${from || "unknown"} → ${to || "unknown"}.`,
    unit === "tokens" && "A model has no price, so the limit on cost holds for tokens.",
    baseline.scoredTasks === 0 && "Accuracy was not checked, since the baseline has no outcomes.",
    `Usage is as recorded${estimated > 0 ? `, but estimated for ${formatCountOf(estimated, "call")} that logged none` : ""}. Brackets hold 95% intervals.`,
  ].flatMap((note) => note || []);
}

/** For a pull request. */
export function summaryOf(judgement: Judgement): string {
  const { passed, failures } = judgement;
  return paragraphs([
    `## Turnweigh check ${passed ? "passed" : "failed"}`,
    ...failures.map(({ message }) => `**${message}**`),
    figures(judgement),
    worse(judgement),
    notes(judgement)
      .map((note) => `- ${note}`)
      .join("\n"),
  ]);
}
