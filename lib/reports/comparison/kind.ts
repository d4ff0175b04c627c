import { formatCountOf } from "@/lib/engine/format";
import type { Advice } from "@/lib/engine/plan/advice";
import { savingShare } from "@/lib/engine/plan/claim";
import { describeVerdict } from "@/lib/engine/plan/sentence";
import { defineReport } from "../define";
import { KIND_LABELS } from "../share/extras";
import { concludeComparison, concludeSearch } from "./compute";
import { exportComparison } from "./export";
import { freezeComparison } from "./freeze";
import { adviceIndex, type Brief, comparisonRequest } from "./shape";

/** Small shares up to the first count, so that a few traces spread too, and then larger ones. */
const SHARES = [
  { traces: 4, most: 8 },
  { traces: 25, most: 128 },
];

export const comparisonKind = defineReport({
  label: KIND_LABELS.comparison,
  noun: "comparison",
  path: "/comparisons",
  evidence: "simulated",
  lifecycle: "once",
  deletes: "Its figures are deleted. Its traces stay.",
  request: comparisonRequest,
  job: {
    queue: "compare",
    canSpend: true,
    shares: (size: number) => Math.max(...SHARES.map(({ traces, most }) => Math.min(most, Math.ceil(size / traces)))),
  },
  compute: { concludeSearch, concludeComparison },
  briefAt: ["advice", String(adviceIndex())],
  gist({ size, brief }: { size: number; brief: Brief | Advice | null }) {
    const scope = formatCountOf(size, "trace");
    if (brief && "answer" in brief) return { scope, ...brief };
    const winner = brief?.winner;
    return {
      scope,
      answer: winner ? `${winner.label}. ${winner.detail}.` : brief && describeVerdict(brief).headline,
      change: winner ? { low: -savingShare(winner).high, high: -savingShare(winner).low } : null,
    };
  },
  sections: {
    fileName: "comparison",
    extras: ["titles", "models", "setup", "facts", "rates"] as const,
    export: exportComparison,
    freeze: freezeComparison,
  },
});
