import { Badge } from "@/components/ui/badge";
import type { ExperimentDetail } from "@/lib/server/services/experiments/get";

const STATES = {
  testing: ["accent", "Testing"],
  everyone: ["better", "In use for everyone"],
  off: ["neutral", "Switched off"],
  paused: ["warn", "Paused"],
  ended: ["neutral", "Ended"],
} as const;

export function StageBadge({ status, stage }: Pick<ExperimentDetail, "status" | "stage">) {
  const [tone, label] = STATES[status === "running" ? stage : status];
  return <Badge tone={tone}>{label}</Badge>;
}
