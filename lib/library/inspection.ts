import { priceBook } from "@/lib/engine/billing/price-book";
import { sumSpend, wholeCostUsd } from "@/lib/engine/billing/spend";
import { summarizeTrace, type TraceSummary } from "@/lib/engine/billing/summary";
import type { Trace } from "@/lib/engine/trace/types";
import { loadPricing, type PriceOptions } from "./pricing";
import { type Input, readTraces } from "./reading/read-traces";

type Inspected = TraceSummary & Pick<Trace, "name" | "format">;

function toJson({ name, format, ...summary }: Inspected) {
  const { models, calls, recorded, loggedCostUsd, warnings, copiedCalls, unpricedCalls, apart, undercount } = summary;
  return {
    ...{ name, format, models, calls, recorded, costUsd: wholeCostUsd(summary), loggedCostUsd, warnings, copiedCalls },
    ...{ nestedCalls: apart.nested.calls, pricedUsd: summary.costUsd, unpricedCalls, apart, undercount },
  };
}

/** What each trace cost. `document` is what the command prints as JSON and the library returns. */
export async function inspectTraces(input: Input, options: PriceOptions) {
  const prices = priceBook(await loadPricing(options, input.warn));
  const traces: Inspected[] = [];
  const { traces: read, unread } = await readTraces(input, { usageOnly: true });
  for (const trace of read) {
    const summary = summarizeTrace(trace, prices);
    traces.push({ name: trace.name, format: trace.format, ...summary });
    for (const warning of summary.warnings) input.warn(`${trace.name}: ${warning}`);
  }
  const [total, rows] = [sumSpend(traces), traces.map(toJson)];
  const tracesWithoutCost = rows.filter(({ costUsd }) => costUsd === null).length;
  return { traces, document: { traces: rows, totals: { ...total, tracesWithoutCost, unread } } };
}
