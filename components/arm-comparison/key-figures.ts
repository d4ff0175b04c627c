import { toneOf } from "@/components/report/columns";
import type { Figure } from "@/components/ui/stat";
import { formatChange, formatPercent, formatTokens, formatUsd } from "@/lib/engine/format";
import { formatRange } from "@/lib/engine/range";
import { spendChange } from "@/lib/reports/arms/verdict";
import type { ArmReport } from "@/lib/reports/arms/words";
import { spendTone } from "./measured-change";

/** The set that the verdict speaks of, against the baseline. */
export function keyFigures({ verdict, sets }: ArmReport): Figure[] {
  const [baseline, set] = [sets[0], sets[verdict.set]];
  if (!baseline || !set?.change) return [];
  const { change } = set;
  const spend = spendChange(change);
  const isPriced = change.cost !== null || (change.withheld && set.costUsd !== null);
  const level = ({ perTask }: typeof set) => (isPriced ? formatUsd(perTask.costUsd) : formatTokens(perTask.tokens));
  const perSolved = ({ costPerSolvedUsd }: typeof set) =>
    costPerSolvedUsd === null ? "unknown" : formatUsd(costPerSolvedUsd);
  return [
    {
      label: `${set.name}: ${isPriced ? "cost of a task" : "tokens in a task"}`,
      tone: spendTone(spend, change.tasks),
      value: formatChange(spend?.mean ?? null),
      hint: change.withheld
        ? "Unfinished traces could account for most of it."
        : `${level(set)}, from ${level(baseline)}.${change.prediction ? ` The replay predicted ${formatRange(change.prediction)}.` : ""}`,
    },
    {
      label: "Accuracy",
      tone: toneOf(change.accuracy),
      value: set.accuracy ? formatPercent(set.accuracy.mean, 1) : "Unknown",
      hint: baseline.accuracy
        ? `From ${formatPercent(baseline.accuracy.mean, 1)} for the baseline.`
        : "The baseline has no outcomes.",
    },
    {
      label: "Cost per solved task",
      value: set.costPerSolvedUsd === null ? "Unknown" : perSolved(set),
      hint:
        set.costPerSolvedUsd === null
          ? "It needs a price and a solved task."
          : `The baseline's is ${perSolved(baseline)}.`,
    },
  ];
}
