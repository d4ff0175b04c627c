import { bucketsOf } from "@/lib/engine/billing/buckets";
import type { PriceBook } from "@/lib/engine/billing/price-book";
import { sumPortions } from "@/lib/engine/billing/spend";
import { summarizeTrace } from "@/lib/engine/billing/summary";
import type { Trace } from "@/lib/engine/trace/types";

/** A trace's spend as the columns of its row, which pages add up, and as the buckets behind them. */
export function figuresOf(trace: Trace, prices: PriceBook) {
  const summary = summarizeTrace(trace, prices);
  const { models, calls, copiedCalls, recorded, costUsd, unpricedCalls, undercount, loggedCostUsd, warnings } = summary;
  const apart = sumPortions(Object.values(summary.apart));
  return {
    ...{ models, calls, copiedCalls, costUsd, unpricedCalls, loggedCostUsd, warnings },
    inputTokens: recorded?.input ?? null,
    cacheReadTokens: recorded?.cacheRead ?? null,
    cacheWriteTokens: recorded?.cacheWrite ?? null,
    outputTokens: recorded?.output ?? null,
    peakPromptTokens: summary.peakPrompt,
    apartCalls: apart.calls,
    apartUsd: apart.usd,
    undercountCalls: undercount.calls,
    undercountUsd: undercount.usd,
    startedAt: toDate(summary.startedAt),
    endedAt: toDate(summary.endedAt),
    buckets: bucketsOf(trace, prices),
  };
}

/** A log's clock can say anything, and Postgres reads only four-digit years in this notation. */
function toDate(epochMs: number | null): Date | null {
  return epochMs !== null && epochMs >= 0 && epochMs < Date.UTC(10_000, 0) ? new Date(epochMs) : null;
}
