import { GitCompareArrows } from "lucide-react";
import { z } from "zod";
import { ActionChecks } from "@/components/comparison/action-check/action-checks";
import { spendingText } from "@/components/forms/spending";
import { toRows } from "@/components/report/rows";
import type { Query, Screen, Work } from "@/components/report/screen";
import { formatCount, formatCountOf, formatPercent } from "@/lib/engine/format";
import { MINIMUMS } from "@/lib/engine/plan/floors";
import { inWords } from "@/lib/engine/plan/sentence";
import { callsIn } from "@/lib/engine/replay/bill-notes";
import { sum } from "@/lib/engine/stats/basics";
import { mostTellingStrategy } from "@/lib/reports/comparison/shape";
import { getBreakdown } from "@/lib/server/services/comparisons/breakdown";
import { type Comparison, getComparison } from "@/lib/server/services/comparisons/get";
import { findSamples } from "@/lib/server/services/samples/find";
import { load } from "@/lib/server/web/page";
import { PlanAnswer } from "./answer";
import { AskPrice } from "./ask-price";
import { againHref, floorParam } from "./href";
import { Report } from "./report";

function within(min: number, max: number) {
  return z.coerce.number().int().min(min).max(max).optional().catch(undefined);
}

/** A plan's choice stands for its own minimum. */
const chosenFloor = ({ plan, choice, floor }: Comparison) => floorParam(plan ? MINIMUMS[choice] : floor);

async function Finished({ comparison, query }: { comparison: Comparison; query: Query }) {
  const { id, generated, report, series, advice, search, plan, choice, traceCount, writer } = comparison;
  if (!report || !series || !advice) return null;
  const { strategies } = report;
  const strategy = within(1, strategies.length - 1).parse(query.strategy) ?? mostTellingStrategy(report, advice);
  const trace = within(0, traceCount - 1).parse(query.trace);
  const breakdown = await load(getBreakdown, { id, strategy, trace });
  const checks = <ActionChecks comparisonId={id} rows={toRows(strategies)} strategy={strategy} />;
  const askPrice = <AskPrice comparison={comparison} />;
  return (
    <Report
      {...{ generated, report, search }}
      series={breakdown.series ?? series}
      planned={plan ? { plan, choice } : undefined}
      verdict={inWords(advice)}
      worst={{ ...breakdown, strategy }}
      live={{ id, floor: chosenFloor(comparison), traces: breakdown.traces, trace, writer, checks, askPrice }}
    />
  );
}

function Answer({ comparison }: { comparison: Comparison }) {
  const { id, plan, choice, report } = comparison;
  return (
    plan && (
      <PlanAnswer
        {...{ plan, choice, report }}
        links={{ reportId: id }}
        askPrice={<AskPrice comparison={comparison} />}
      />
    )
  );
}

function workOf({ tracesDone, traceCount, kind, search, progress, writer, pruning }: Comparison): Work {
  if (kind === "search" && !search)
    return { heading: "Working out the plan", label: "Settings tried", done: `${formatPercent(progress)} done.` };
  const replayed = `${formatCount(tracesDone)} of ${formatCountOf(traceCount, "trace")}`;
  const reuse = writer?.calls ? " What was written is kept: run it again, and only the rest is paid for." : "";
  const kept = writer && ` ${spendingText(writer)}${reuse}`;
  const read = sum(pruning.map(({ stage, share }) => (stage === "reading" ? share : 0)));
  const download = pruning.find(({ stage }) => stage === "downloading");
  const traces = pruning.length === 1 ? "the trace" : `the ${pruning.length} traces`;
  const pruned = download
    ? `Downloading LLMLingua's model: ${formatPercent(download.share)}`
    : pruning.length > 0 && `LLMLingua has read ${formatPercent(read / pruning.length)} of ${traces} under way.`;
  return {
    heading: kind === "chosen" ? "Replaying" : "The plan is ready. Charting its settings",
    label: "Traces replayed",
    done: `${replayed} done.`,
    share: (tracesDone + read + 0.2) / (traceCount + 0.4),
    note: [writer && `${writer.model} is writing. ${spendingText(writer)}`, pruned].filter(Boolean).join(" "),
    left: `It had replayed ${replayed}.${kept ?? ""}`,
  };
}

export const comparisonScreen: Screen = {
  name: "comparisons",
  icon: GitCompareArrows,
  pitch:
    "A replay needs no model and costs nothing. It shows what each strategy would have cost, and what it would have lost.",
  makers: [{ href: "/comparisons/new", label: "New comparison", hint: "Replay your traces under other strategies" }],
  async view({ id }, query) {
    const comparison = await load(getComparison, { id, choice: query.choice, floorPercent: query.floor });
    const calls = comparison.report && callsIn(comparison.report);
    return {
      facts: calls ? [formatCountOf(calls, "call")] : [],
      again: againHref(id, chosenFloor(comparison)),
      ...(comparison.plan ? { choice: comparison.choice, exportsPlan: true } : { floor: comparison.advice?.floor }),
      work: workOf(comparison),
      sampleRunId: (await load(findSamples, { comparisonId: id }))?.runId,
      answer: <Answer comparison={comparison} />,
      sections: <Finished comparison={comparison} query={query} />,
    };
  },
};
