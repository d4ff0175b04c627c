import { CircleAlert, CircleSlash } from "lucide-react";
import { stopComparison } from "@/app/(app)/comparisons/actions";
import { Can } from "@/components/shell/can";
import { ActionButton } from "@/components/ui/action-button";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Progress } from "@/components/ui/progress";
import { formatCount, formatCountOf } from "@/lib/format";
import type { Comparison } from "@/lib/services/comparisons/get";

export function Unfinished({ comparison }: { comparison: Comparison }) {
  const { id, status, error, tracesDone, traceCount, kind, search, request } = comparison;
  const searching = `Trying ${formatCountOf(request.specs.length - 1, "setting")}`;
  const progress = `${formatCount(tracesDone)} of ${formatCountOf(traceCount, "trace")}`;
  if (status !== "running") {
    return (
      <Card>
        {status === "failed" ? (
          <EmptyState icon={CircleAlert} title="This comparison failed" description={error} />
        ) : (
          <EmptyState
            icon={CircleSlash}
            title="This comparison was cancelled"
            description={`It had replayed ${progress}.`}
          />
        )}
      </Card>
    );
  }
  return (
    <Card className="grid justify-items-center gap-4 px-6 py-16 text-center">
      <AutoRefresh />
      <div role="status">
        <h2 className="font-semibold text-base">
          {kind === "chosen" ? "Replaying" : search ? "Charting the best settings" : searching}
        </h2>
        <p className="mt-1 text-muted">{progress} done. You can leave this page; it will go on.</p>
      </div>
      <Progress label="Traces replayed" value={(tracesDone + 0.2) / (traceCount + 0.4)} className="w-full max-w-sm" />
      <Can atLeast="member">
        <ActionButton action={stopComparison.bind(null, id)}>Cancel</ActionButton>
      </Can>
    </Card>
  );
}
