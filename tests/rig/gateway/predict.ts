import { listPricing } from "@/lib/engine/billing/price-book";
import { compareTrace, outcomesOf } from "@/lib/engine/replay/compare";
import { sumTallies, tallyWeight } from "@/lib/engine/replay/tally";
import { BASELINE_SPEC, withRecall } from "@/lib/engine/strategies/spec";
import type { Trace } from "@/lib/engine/trace/types";

/** The share of the bill that a replay says a strategy saves, if the agent acts as it did. */
export function predictedSaving(traces: Trace[], spec: string): number {
  const request = { specs: [BASELINE_SPEC, withRecall(spec)], scenario: {}, pricing: listPricing() };
  const compared = traces.map((trace) => compareTrace(trace, request));
  const cost = (index: number) => tallyWeight(sumTallies(outcomesOf(compared, index).map(({ tally }) => tally)));
  return 1 - cost(1) / cost(0);
}
