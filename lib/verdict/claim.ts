import type { Outcome } from "@/lib/replay/replay-trace";
import { type Range, type StrategyResult, toResult } from "@/lib/replay/results";
import { tallyCostUsd } from "@/lib/replay/tally";
import { quantile, ratio, sum } from "@/lib/stats/basics";
import { bootstrapInterval, type Interval } from "@/lib/stats/bootstrap";
import type { Strategy } from "@/lib/strategies/spec";

/** A setting, with its outcome in each trace. */
export interface Candidate {
  strategy: Strategy;
  outcomes: Outcome[];
}

/** What a setting would do to a set of priced traces. */
export interface Claim
  extends Pick<
    StrategyResult,
    "spec" | "label" | "detail" | "retention" | "assumedRetention" | "usesStandIn" | "acceptance"
  > {
  /** In the trace that keeps least. */
  lowestRetention: number | null;
  traces: number;
  baselineUsd: number;
  savingUsd: Range;
  /** So many further calls, at the setting's mean cost for a call, would use up the low end of the saving. */
  extraStepsToErase: number;
  extraStepsShare: number;
  /** The share of traces that cost more than they did, at the low end. */
  dearerShare: number;
  /** For the low end, as a share of the bill: a 95% paired bootstrap over traces. */
  interval: Interval | null;
}

/** Sums of many small amounts differ by rounding even where every call is the same. */
const ROUNDING_USD = 1e-9;

export function toClaim(baseline: Outcome[], { strategy, outcomes }: Candidate): Claim {
  const result = toResult(strategy, baseline, outcomes);
  const { spec, label, detail, retention, assumedRetention, usesStandIn, acceptance, calls } = result;
  const savingUsd = result.savingUsd ?? { low: 0, high: 0 };
  const pairs = outcomes.map(({ tally, costWithRefetchUsd }, index) => ({
    before: (baseline[index] && tallyCostUsd(baseline[index].tally)) ?? 0,
    after: Math.max(tallyCostUsd(tally) ?? 0, costWithRefetchUsd ?? 0),
  }));
  const extraStepsShare = Math.max(0, ratio(savingUsd.low, result.costUsd ?? 0) ?? 0);
  return {
    ...{ spec, label, detail, retention, assumedRetention, usesStandIn, acceptance, savingUsd, extraStepsShare },
    lowestRetention: quantile(
      outcomes.flatMap(({ tally }) => ratio(tally.needed - tally.missed, tally.needed) ?? []),
      0,
    ),
    traces: pairs.length,
    baselineUsd: sum(pairs.map(({ before }) => before)),
    extraStepsToErase: Math.ceil(extraStepsShare * calls),
    dearerShare: pairs.filter(({ before, after }) => after > before + ROUNDING_USD).length / pairs.length,
    interval: bootstrapInterval(pairs, (sample) =>
      ratio(sum(sample.map(({ before, after }) => before - after)), sum(sample.map(({ before }) => before))),
    ),
  };
}

/** The saving at a month's volume, if those traces are like these. */
export function monthlySavingUsd(
  { savingUsd, traces }: Pick<Claim, "savingUsd" | "traces">,
  tracesPerMonth: number,
): Range {
  return { low: (savingUsd.low / traces) * tracesPerMonth, high: (savingUsd.high / traces) * tracesPerMonth };
}
