import { formatCountOf } from "@/lib/engine/format";
import { defineReport } from "../define";
import { KIND_LABELS } from "../share/extras";
import { ARM_TASKS } from "./compute";
import { exportArms } from "./export";
import { freezeArms } from "./freeze";
import type { SetResult } from "./report";
import { armComparisonRequest } from "./shape";
import { verdictOf } from "./verdict";

export const armsKind = defineReport({
  label: KIND_LABELS["arm-comparison"],
  noun: "comparison",
  path: "/arm-comparisons",
  evidence: "measured",
  lifecycle: "refreshable",
  deletes: "Its comments are deleted with it. Its traces and their outcomes stay.",
  request: armComparisonRequest,
  job: { queue: "compare-arms", canSpend: false },
  compute: ARM_TASKS,
  briefAt: ["figures", "sets"],
  gist({ size, brief }: { size: number; brief: SetResult[] | null }) {
    const verdict = brief?.[0] && verdictOf(brief, brief[0]);
    const change = verdict && brief[verdict.set]?.change?.cost?.mean;
    return {
      scope: formatCountOf(size, "trace"),
      answer: verdict?.headline ?? null,
      change: change === undefined ? null : { low: change, high: change },
    };
  },
  sections: {
    fileName: "arms",
    extras: ["models", "sets", "tasks", "rates"] as const,
    export: exportArms,
    freeze: freezeArms,
  },
});
