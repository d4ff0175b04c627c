import { Badge } from "@/components/ui/badge";
import type { ExperimentStatus } from "@/lib/gateway/types";

const LOOKS = {
  running: ["better", "Open"],
  paused: ["warn", "Paused"],
  ended: ["neutral", "Ended"],
} as const;

export function StatusBadge({ status }: { status: ExperimentStatus }) {
  const [tone, label] = LOOKS[status];
  return <Badge tone={tone}>{label}</Badge>;
}
