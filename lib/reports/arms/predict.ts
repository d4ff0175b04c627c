import type { PriceBook } from "@/lib/engine/billing/price-book";
import { prepareTrace, replayTrace } from "@/lib/engine/replay/replay-trace";
import { tallyCostUsd } from "@/lib/engine/replay/tally";
import { BASELINE_SPEC, parseSpec } from "@/lib/engine/strategies/spec";
import type { Trace } from "@/lib/engine/trace/types";

export type Replayed = ReturnType<typeof replay>;

function replay(prepared: ReturnType<typeof prepareTrace>, spec: string, prices: PriceBook) {
  const { tally, costWithRefetchUsd } = replayTrace(prepared, parseSpec(spec), { scenario: {}, prices });
  const { input, output, calls, needed, missed, missSteps, standInSteps } = tally;
  const costs =
    tally.unpricedCalls > 0
      ? { costUsd: null, costWithRefetchUsd: null }
      : { costUsd: tallyCostUsd(tally), costWithRefetchUsd };
  return { ...costs, tokens: input + output, calls, needed, missed, missSteps, usesStandIn: standInSteps > 0 };
}

/** A trace of the baseline, replayed as it ran and under each of these specs. */
export function replayUnder(trace: Trace, specs: readonly string[], prices: PriceBook): Record<string, Replayed> {
  if (specs.length === 0) return {};
  const prepared = prepareTrace(trace, prices);
  return Object.fromEntries(
    [...new Set([BASELINE_SPEC, ...specs])].map((spec) => [spec, replay(prepared, spec, prices)]),
  );
}
