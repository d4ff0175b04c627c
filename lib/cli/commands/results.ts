import { type UnreadCounts, unreadSentence } from "@/lib/engine/billing/spend-words";
import { formatChange, formatCount, formatCountOf, formatPercent } from "@/lib/engine/format";
import { UNKNOWN_RATES } from "@/lib/engine/replay/assumptions";
import { billNotes, unpricedSentence } from "@/lib/engine/replay/bill-notes";
import { caveatsOf } from "@/lib/engine/replay/caveats";
import type { ComparisonReport } from "@/lib/engine/replay/compare";
import { costColumn } from "@/lib/engine/replay/cost-text";
import { costChanges, type StrategyResult } from "@/lib/engine/replay/results";
import { relativeChange } from "@/lib/engine/stats/basics";
import type { ScenarioOptions } from "@/lib/library/comparison";
import type { ScenarioFlags } from "../options";
import { printLine, printTable, warn } from "../output";
import { priceOptions, warnUnpriced } from "../pricing";

export function scenarioOptions(flags: ScenarioFlags): ScenarioOptions {
  const cache = flags.cache ? flags.cacheLifetime : "none";
  return { ...priceOptions(flags), model: flags.model, cache, limitTokens: flags.limit };
}

export function warnOfGaps({ models, estimatedCalls, assumptions }: ComparisonReport): void {
  const unpriced = models.flatMap(({ model, card }) => (card ? [] : [model]));
  warnUnpriced(unpriced);
  if (unpriced.includes(null)) warn("Some calls name no model. Give one with --model to price them.");
  for (const { text } of assumptions.filter(({ topic }) => topic === UNKNOWN_RATES))
    for (const line of text.split("\n")) warn(line);
  if (estimatedCalls > 0) warn(`The tokens of ${formatCountOf(estimatedCalls, "call")} without usage are estimated.`);
}

/** What the totals hold and what they lack. */
export function notesOn(report: ComparisonReport, unread: UnreadCounts): string[] {
  return [unpricedSentence(report), ...billNotes(report), unreadSentence(unread)].filter((note) => note !== null);
}

export function printResults(report: ComparisonReport, notes: string[]): void {
  const { strategies, baseline, estimatedCalls, estimatedCompactions } = report;
  const [base] = strategies;
  const column = costColumn(report);
  const ofOthers = (cell: (result: StrategyResult) => string) => (result: StrategyResult) =>
    result === base ? "" : cell(result);
  const notesOf = (result: StrategyResult) => caveatsOf(result).map(({ label }) => label.toLowerCase());
  printTable(strategies, [
    ["Strategy", ({ spec }) => spec, "left"],
    ["Input", ({ input }) => formatCount(input)],
    ["Change", ofOthers(({ input }) => formatChange(relativeChange(base?.input ?? null, input)))],
    [column.title, column.cost],
    ["Change", ofOthers((result) => formatChange(costChanges(result, base?.costUsd ?? null)[0]))],
    ["With refetches", ofOthers(column.withRefetch)],
    ["Peak prompt", ({ peakPrompt }) => formatCount(peakPrompt)],
    ["Cache hits", ({ cacheHitRate }) => formatPercent(cacheHitRate)],
    ["Facts kept", ({ retention }) => formatPercent(retention, 1)],
    ["Notes", (result) => notesOf(result).join(", "), "left"],
  ]);
  const first =
    estimatedCalls > 0 || estimatedCompactions ? "recorded where usage was logged, else estimated" : "recorded";
  printLine(
    baseline === "recorded" ? `\nThe first row is ${first}; the others are simulated.` : "\nAll rows are simulated.",
  );
  for (const note of notes) printLine(note);
  printLine(
    "Facts kept: of the facts that the agent went on to use, the share still in its prompt. It is not accuracy.",
  );
  printCalibration(report);
}

export function printCalibration({ calibration: { cacheReadAgreement, costError } }: ComparisonReport): void {
  printLine(
    cacheReadAgreement === null
      ? "How well the simulation matches your bill is unknown, since no call logged a cache read on a model whose rules are known."
      : `How well the simulation matches your bill: its cache rules predict ${formatPercent(cacheReadAgreement, 1)} of the recorded reads, and miss the cost by ${formatPercent(costError, 1)}.`,
  );
}
