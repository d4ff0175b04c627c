import type { z } from "zod";
import { formatCountOf, formatDuration, formatPercent, formatTokens } from "@/lib/engine/format";
import type { Advice } from "@/lib/engine/plan/advice";
import { type Claim, savingShare } from "@/lib/engine/plan/claim";
import { describeVerdict, inWords } from "@/lib/engine/plan/sentence";
import { formatRange } from "@/lib/engine/range";
import { baselineKind } from "@/lib/engine/replay/baseline-kind";
import { billNotes, unpricedSentence } from "@/lib/engine/replay/bill-notes";
import { caveatsOf } from "@/lib/engine/replay/caveats";
import type { ComparisonReport } from "@/lib/engine/replay/compare";
import { costColumn } from "@/lib/engine/replay/cost-text";
import { costChanges } from "@/lib/engine/replay/results";
import { rejectedTexts } from "@/lib/engine/replay/writing-tally";
import { verdictText } from "@/lib/reports/markdown";
import type { Row, Sheets } from "../define";
import { literal, paragraphs, table } from "../markdown";
import { planMarkdown, planRows } from "../plan-export";
import { comparisonBody, comparisonStep } from "../schemas/comparison";
import { toChosenPlan } from "../schemas/plan";
import { GENERATED_NOTICE } from "../share/snapshot";
import { type ComparisonView, unchartedWinner } from "./shape";

interface Finished {
  title: string;
  generated: boolean;
  report: ComparisonReport;
  advice: Advice;
  plan: ComparisonView["plan"];
  choice: ComparisonView["choice"];
}

const NOT_CHARTED = "Not charted";

function unchartedRow(title: string, claim: Claim) {
  const { spec, label, detail, savingUsd, retention } = claim;
  const { low, high } = savingShare(claim);
  return {
    ...{ comparison: title, spec, label, detail, basis: "simulated", isVerdict: true, retention, caveats: NOT_CHARTED },
    ...{ savingLowUsd: savingUsd?.low, savingHighUsd: savingUsd?.high, savingLowShare: low, savingHighShare: high },
  };
}

/** A row for each strategy and for the verdict, each set against the minimum of facts kept that was asked for. */
function summaryOf(finished: Finished): Row[] {
  const { title, report, advice } = finished;
  const uncharted = unchartedWinner(report, advice);
  return [...chartedRows(finished), ...(uncharted ? [unchartedRow(title, uncharted)] : [])].map((row) => ({
    ...row,
    minRetention: advice.floor,
    meetsMinimum: row.retention === null ? null : row.retention >= advice.floor,
  }));
}

function chartedRows({ title, generated, report, advice }: Finished) {
  return report.strategies.map((result, index) => {
    const { spec, label, detail, calls, input, cacheRead, cacheWrite, output, costUsd, costWithRefetchUsd } = result;
    const { savingUsd, peakPrompt, cacheHitRate, retention, writing } = result;
    return {
      ...{ comparison: title, spec, label, detail },
      basis: index === 0 ? baselineKind(report, generated).toLowerCase() : "simulated",
      isVerdict: spec === advice.winner?.spec,
      ...{ calls, input, cacheRead, cacheWrite, output, costUsd, costWithRefetchUsd },
      ...{ savingLowUsd: savingUsd?.low, savingHighUsd: savingUsd?.high, peakPrompt, cacheHitRate, retention },
      ...{ writtenTexts: writing?.texts, rejectedTexts: writing && rejectedTexts(writing), writerMs: writing?.timeMs },
      unpricedTraces: report.unpricedTraces,
      caveats: caveatsOf(result)
        .map((caveat) => caveat.label)
        .join(", "),
      ...{ savingLowShare: result.savingShare?.low, savingHighShare: result.savingShare?.high },
      unpricedShare: report.unpricedShare,
      ...{ unreplayedCalls: result.unreplayedCalls, unreplayedUsd: result.costByBucketUsd?.unreplayed },
      recordedUsd: index === 0 ? report.recorded?.costUsd : undefined,
      estimatedUsd: index === 0 ? report.estimatedUsd : undefined,
      unloggedOutputUsd: index === 0 && report.recorded?.costUsd ? report.recorded.undercount.usd : undefined,
    };
  });
}

function markdownOf({ title, generated, report, advice, plan, choice }: Finished): string {
  const { winner, floor } = advice;
  const column = costColumn(report);
  const rows = report.strategies.map((result, index) => {
    const [low, high] = costChanges(result, report.strategies[0]?.costUsd ?? null);
    const remarks = index === 0 ? [baselineKind(report, generated)] : caveatsOf(result).map(({ label }) => label);
    return [
      [`**${result.label}**`, result.detail, ...remarks].join(". "),
      formatTokens(result.input),
      column.cost(result),
      index === 0 || low === null || high === null ? "" : formatRange({ low, high }),
      formatTokens(result.peakPrompt),
      formatPercent(result.cacheHitRate),
      formatPercent(result.retention, 1),
    ];
  });
  const uncharted = !plan && unchartedWinner(report, advice);
  if (uncharted) {
    const { label, detail, retention } = uncharted;
    const { low, high } = savingShare(uncharted);
    const change = formatRange({ low: -high, high: -low });
    rows.push([[`**${label}**`, detail, NOT_CHARTED].join(". "), "", "", change, "", "", formatPercent(retention, 1)]);
  }
  return paragraphs([
    `## ${literal(title)}`,
    generated && GENERATED_NOTICE,
    plan
      ? `${planMarkdown(plan, choice)}\n\n### Some of the settings, on all the traces`
      : verdictText(describeVerdict(advice), winner?.spec),
    table(["Strategy", "Input tokens", column.title, "Cost change", "Peak prompt", "Cache hits", "Facts kept"], rows),
    ...report.strategies.map(
      ({ label, writing }) =>
        writing !== undefined &&
        `${label}: a model wrote ${formatCountOf(writing.texts, "text")} in ${formatDuration(writing.timeMs)}, and ${formatPercent(rejectedTexts(writing) / writing.texts)} were rejected.`,
    ),
    unpricedSentence(report) ?? false,
    ...billNotes(report),
    `Turnweigh replayed ${formatCountOf(report.traces, "trace")}, with a minimum of ${formatPercent(floor)} of the facts kept. Every row below the first is simulated. Facts kept: of the facts that the agent went on to use, the share still in its prompt. It is not accuracy.`,
  ]);
}

export function exportComparison(comparison: ComparisonView): Sheets | null {
  const { report, advice, plan, choice } = comparison;
  if (!report || !advice) return null;
  const finished = { ...comparison, report, advice };
  return {
    json: comparisonBody.parse(toComparisonBody(comparison)),
    summary: summaryOf(finished),
    ...(plan && { plan: planRows(plan, choice) }),
    columns: Object.keys(comparisonStep.shape),
    markdown: () => markdownOf(finished),
  };
}

export function toComparisonBody({
  advice,
  plan,
  choice,
  ...comparison
}: ComparisonView): z.input<typeof comparisonBody> {
  return {
    ...comparison,
    plan: plan && toChosenPlan(plan, choice),
    verdict: advice && comparison.report && inWords(advice),
  };
}
