import { priceBook } from "@/lib/engine/billing/price-book";
import { sumSpend, wholeCostUsd } from "@/lib/engine/billing/spend";
import { summarizeTrace, type TraceSummary } from "@/lib/engine/billing/summary";
import type { Trace } from "@/lib/engine/trace/types";
import { loadPricing, type PriceOptions, warnOfUnusedPrices } from "./pricing";
import { type Input, readTraces } from "./reading/read-traces";
import { type GroupOptions, SpendGroups } from "./spend-groups";

type Inspected = TraceSummary & Pick<Trace, "name" | "format">;

function toJson({ name, format, ...summary }: Inspected) {
  const { models, calls, recorded, loggedCostUsd, warnings, copiedCalls, unpricedCalls, apart, undercount } = summary;
  return {
    ...{ name, format, models, calls, recorded, costUsd: wholeCostUsd(summary), loggedCostUsd, warnings, copiedCalls },
    ...{ nestedCalls: apart.nested.calls, pricedUsd: summary.costUsd, unpricedCalls, apart, undercount },
  };
}

/** What each trace cost. `document` is what the command prints as JSON and the library returns. */
export async function inspectTraces(input: Input, { by = [], timeZone, ...options }: PriceOptions & GroupOptions) {
  const pricing = await loadPricing(options, input.warn);
  const prices = priceBook(pricing);
  const traces: Inspected[] = [];
  const { traces: read, unread } = await readTraces(input, { usageOnly: true });
  const groups = by.length > 0 ? new SpendGroups(prices, [...new Set(by)], timeZone) : undefined;
  for (const trace of read) {
    groups?.add(trace);
    const summary = summarizeTrace(trace, prices);
    traces.push({ name: trace.name, format: trace.format, ...summary });
    for (const warning of summary.warnings) input.warn(`${trace.name}: ${warning}`);
  }
  warnOfUnusedPrices(
    pricing,
    traces.flatMap(({ models }) => models),
    input.warn,
  );
  const [total, rows] = [sumSpend(traces), traces.map(toJson)];
  const tracesWithoutCost = rows.filter(({ costUsd }) => costUsd === null).length;
  const totals = { ...total, tracesWithoutCost, unread };
  return { traces, document: { traces: rows, totals, ...(groups && { groups: groups.document() }) } };
}
