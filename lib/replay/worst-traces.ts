import { ratio } from "@/lib/stats/basics";
import type { Outcome } from "./replay-trace";
import { tallyCostUsd } from "./tally";

export const WORST_SHOWN = 8;

export type WorstTrace = ReturnType<typeof worstTraces>[number];

/** The traces whose cost rose most under a strategy, then those that lost the largest share of their facts. */
export function worstTraces(baseline: readonly Outcome[], outcomes: readonly Outcome[]) {
  const all = outcomes.map(({ tally, costWithRefetchUsd }, position) => ({
    position,
    calls: tally.calls,
    baselineUsd: tallyCostUsd((baseline[position] as Outcome).tally),
    costUsd: tallyCostUsd(tally),
    costWithRefetchUsd,
    retention: ratio(tally.needed - tally.missed, tally.needed),
  }));
  const rise = ({ baselineUsd, costWithRefetchUsd }: (typeof all)[number]) =>
    (costWithRefetchUsd ?? 0) - (baselineUsd ?? 0);
  return all
    .filter((entry) => rise(entry) > 1e-9 || (entry.retention ?? 1) < 1)
    .sort((a, b) => Math.max(0, rise(b)) - Math.max(0, rise(a)) || (a.retention ?? 1) - (b.retention ?? 1))
    .slice(0, WORST_SHOWN);
}
