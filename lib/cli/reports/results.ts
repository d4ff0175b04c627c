import { formatChange, formatCount, formatCountOf, formatPercent, formatUsd } from "@/lib/format";
import { caveatsOf } from "@/lib/replay/caveats";
import type { ComparisonReport } from "@/lib/replay/compare";
import type { Scenario } from "@/lib/replay/scenario";
import { relativeChange } from "@/lib/stats/basics";
import type { ScenarioFlags } from "../options";
import { printLine, printTable, warn } from "../output";

export function toScenario({ model, cache, cacheLifetime, limit }: ScenarioFlags): Scenario {
  return { model, cache: cache ? cacheLifetime : "none", limitTokens: limit };
}

export function warnOfGaps({ models, unpricedTraces, estimatedCalls }: ComparisonReport): void {
  for (const { model } of models.filter(({ card }) => card === null)) {
    warn(
      model === null
        ? "Some calls name no model. Give one with --model to price them."
        : `No price is known for ${model}.`,
    );
  }
  if (unpricedTraces > 0) warn(`Costs leave out ${formatCountOf(unpricedTraces, "unpriced trace")}.`);
  if (estimatedCalls > 0) warn(`The tokens of ${formatCountOf(estimatedCalls, "call")} without usage are estimated.`);
}

export function printResults(report: ComparisonReport): void {
  const { strategies, baseline, estimatedCalls } = report;
  const [base] = strategies;
  const numbers = ["Input", "Change", "Cost", "Change", "With refetches", "Peak prompt", "Cache hits", "Retention"];
  printTable(
    [{ title: "Strategy", align: "left" }, ...numbers.map((title) => ({ title })), { title: "Notes", align: "left" }],
    strategies.map((result) => [
      result.spec,
      formatCount(result.input),
      result === base ? "" : formatChange(relativeChange(base?.input ?? null, result.input)),
      formatUsd(result.costUsd),
      result === base ? "" : formatChange(relativeChange(base?.costUsd ?? null, result.costUsd)),
      result === base ? "" : formatUsd(result.costWithRefetchUsd),
      formatCount(result.peakPrompt),
      formatPercent(result.cacheHitRate),
      formatPercent(result.retention, 1),
      caveatsOf(result)
        .map(({ label }) => label.toLowerCase())
        .join(", "),
    ]),
  );
  const first = estimatedCalls > 0 ? "recorded where usage was logged, else estimated" : "recorded";
  printLine(
    baseline === "recorded" ? `\nThe first row is ${first}; the others are simulated.` : "\nAll rows are simulated.",
  );
  printLine(
    "Retention is the share of the facts that the agent used which its prompt would still hold. It is not accuracy.",
  );
  printCalibration(report);
}

export function printCalibration({ calibration: { cacheReadAgreement, costError } }: ComparisonReport): void {
  printLine(
    cacheReadAgreement === null
      ? "Calibration: unknown, since no call logged a cache read on a model whose rules are known."
      : `Calibration: the cache rules predict ${formatPercent(cacheReadAgreement, 1)} of the recorded reads, and the cost within ${formatPercent(costError, 1)}.`,
  );
}
