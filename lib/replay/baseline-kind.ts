import type { ComparisonReport } from "./compare";

/** What kind of figure a comparison's first row is. */
export function baselineKind({ baseline, estimatedCalls, strategies }: ComparisonReport, generated: boolean): string {
  if (baseline === "simulated") return "Simulated";
  if (generated) return "Generated";
  return estimatedCalls === strategies[0]?.calls ? "Estimated" : estimatedCalls > 0 ? "Partly estimated" : "Recorded";
}
