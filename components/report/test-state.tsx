import { Badge } from "@/components/ui/badge";
import { Change } from "@/components/ui/change";
import { formatChange, formatPercent } from "@/lib/engine/format";
import { formatRange } from "@/lib/engine/range";
import type { TestSummary } from "@/lib/server/services/arm-comparisons/list-tests";

const STATES = {
  testing: ["accent", "Testing"],
  everyone: ["better", "In use for everyone"],
  off: ["neutral", "Switched off"],
  paused: ["warn", "Paused"],
  ended: ["neutral", "Ended"],
} as const;

export function StageBadge({ status, stage }: Pick<TestSummary, "status" | "stage">) {
  const [tone, label] = STATES[status === "running" ? stage : status];
  return <Badge tone={tone}>{label}</Badge>;
}

/** It is green or red only if all of its interval is. */
export function Realised({ realised }: Pick<TestSummary, "realised">) {
  if (!realised) return formatPercent(null);
  const { mean, interval } = realised;
  return interval && interval.low * interval.high > 0 ? <Change of={mean} /> : formatChange(mean);
}

export function describeInterval({ realised }: Pick<TestSummary, "realised">): string | null {
  if (!realised) return null;
  const { interval } = realised;
  return interval ? formatRange(interval) : "too early to tell";
}
