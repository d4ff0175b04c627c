import { priceBook } from "@/lib/billing/price-book";
import { summarizeTrace } from "@/lib/billing/summary";
import { formatCount, formatCountOf, formatUsd } from "@/lib/format";
import { sum } from "@/lib/stats/basics";
import { sumKnown, sumTotals, type UsageTotals } from "@/lib/trace/usage";
import { printJson, printTable, warn } from "../output";
import { readTraces } from "../read-traces";

function figures({
  calls,
  recorded,
  costUsd,
}: {
  calls: number;
  recorded: UsageTotals | null;
  costUsd: number | null;
}) {
  const tokens = [recorded?.input, recorded?.cacheRead, recorded?.cacheWrite, recorded?.output];
  return [
    formatCount(calls),
    ...tokens.map((count) => formatCount(count ?? null)),
    recorded ? formatUsd(costUsd) : "no usage",
  ];
}

export async function inspect(paths: string[], { json }: { json?: boolean }): Promise<void> {
  const prices = priceBook();
  const traces = [];
  for await (const trace of readTraces(paths, { usageOnly: true })) {
    const { name, format } = trace;
    const { models, calls, copiedCalls, recorded, costUsd, loggedCostUsd, warnings } = summarizeTrace(trace, prices);
    traces.push({
      name,
      format,
      models,
      calls,
      recorded,
      costUsd,
      loggedCostUsd,
      warnings,
      copiedCalls,
      nestedCalls: trace.nestedCalls.length,
    });
    for (const warning of warnings) warn(`${name}: ${warning}`);
  }
  const totals = {
    calls: sum(traces.map((trace) => trace.calls)),
    recorded: sumTotals(traces.flatMap((trace) => trace.recorded ?? [])),
    costUsd: sumKnown(traces.map((trace) => trace.costUsd)),
    tracesWithoutCost: traces.filter((trace) => trace.costUsd === null).length,
  };
  if (totals.costUsd !== null && totals.tracesWithoutCost > 0) {
    warn(
      `The total cost leaves out ${formatCountOf(totals.tracesWithoutCost, "trace")} without usage or without a price.`,
    );
  }
  if (json) return printJson({ traces, totals });

  const names = ["Trace", "Format", "Models"].map((title) => ({ title, align: "left" as const }));
  const numbers = ["Calls", "Input", "Cache read", "Cache write", "Output", "Recorded cost"].map((title) => ({
    title,
  }));
  const rows = traces.map((trace) => [trace.name, trace.format, trace.models.join(", "), ...figures(trace)]);
  printTable([...names, ...numbers], traces.length > 1 ? [...rows, ["Total", "", "", ...figures(totals)]] : rows);
}
