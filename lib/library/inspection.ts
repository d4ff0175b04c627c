import { type Pricing, priceBook } from "@/lib/engine/billing/price-book";
import { sumSpend, wholeCostUsd } from "@/lib/engine/billing/spend";
import { pricedLines, summarizeLines, type TraceSummary } from "@/lib/engine/billing/summary";
import { siteOf } from "@/lib/engine/trace/projects";
import { loadPricing, type PriceOptions, warnOfUnusedPrices } from "./pricing";
import type { Input } from "./reading/input";
import { type Reckoning, readUsage } from "./reading/read-usage";
import { type Groupable, type GroupOptions, groupTraces, partsOf } from "./spend-groups";

interface Inspected extends TraceSummary, Groupable {
  name: string;
  /** When its calls without a time were priced. Null if it has none. */
  undatedAt: number | null;
}

function toJson({ name, format, ...summary }: Inspected) {
  const { models, calls, recorded, loggedCostUsd, warnings, copiedCalls, unpricedCalls, apart, undercount } = summary;
  return {
    ...{ name, format, models, calls, recorded, costUsd: wholeCostUsd(summary), loggedCostUsd, warnings, copiedCalls },
    ...{ nestedCalls: apart.nested.calls, pricedUsd: summary.costUsd, unpricedCalls, apart, undercount },
  };
}

function reckoningAt(pricing: Pricing, timeZone: string): Reckoning<Inspected> {
  const prices = priceBook(pricing);
  // It moves every day, and matters to few traces.
  const { undatedAt, ...lasting } = pricing;
  return {
    terms: [lasting, timeZone],
    holds: (trace) => (trace.undatedAt ?? undatedAt) === undatedAt,
    of(trace) {
      const lines = pricedLines(trace, prices);
      const own = lines.filter(({ charge }) => !charge.copied);
      return {
        ...summarizeLines(trace, lines),
        ...{ name: trace.name, format: trace.format, site: siteOf(trace), parts: partsOf(own, timeZone) },
        undatedAt: lines.some(({ charge }) => charge.at === null) ? undatedAt : null,
      };
    },
  };
}

/** What each trace cost. `document` is what the command prints as JSON and the library returns. */
export async function inspectTraces(input: Input, options: PriceOptions & GroupOptions) {
  const { by = [], timeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone } = options;
  const pricing = await loadPricing(options, input.warn);
  const { traces, unread } = await readUsage(input, reckoningAt(pricing, timeZone));
  for (const { name, warnings } of traces) for (const warning of warnings) input.warn(`${name}: ${warning}`);
  warnOfUnusedPrices(
    pricing,
    traces.flatMap(({ models }) => models),
    input.warn,
  );
  const [total, rows] = [sumSpend(traces), traces.map(toJson)];
  const tracesWithoutCost = rows.filter(({ costUsd }) => costUsd === null).length;
  const totals = { ...total, tracesWithoutCost, unread };
  const groups = by.length > 0 && { groups: groupTraces(traces, [...new Set(by)], timeZone) };
  return { traces, document: { traces: rows, totals, ...groups } };
}
