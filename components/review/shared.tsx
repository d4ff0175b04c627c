import { z } from "zod";
import type { Query } from "@/components/report/screen";
import { DEFAULT_CHOICE } from "@/lib/engine/plan/floors";
import { CHOICES } from "@/lib/engine/plan/lever";
import type { Snapshot } from "@/lib/reports/share/snapshot";
import { ReviewReportView } from "./report";
import { ReviewSummary } from "./summary/view";

type SharedProps = { snapshot: Extract<Snapshot, { kind: "review" }>; query: Query };

export function SharedReview({ snapshot: { report, names, choice = DEFAULT_CHOICE, summary }, query }: SharedProps) {
  const whole = <ReviewReportView {...{ report, names }} choice={z.enum(CHOICES).catch(choice).parse(query.choice)} />;
  if (!summary) return whole;
  return (
    <>
      <ReviewSummary {...{ report, names, choice }} savings={summary.savings} />
      {summary.appendix && (
        <div className="mt-4 grid grid-cols-1 gap-6 border-t pt-8 print:block print:break-before-page print:space-y-6 print:border-0">
          <h2 className="font-semibold text-xl tracking-tight">The whole review</h2>
          {whole}
        </div>
      )}
    </>
  );
}
