import { stopReview } from "@/app/(app)/reviews/actions";
import { ActionButton } from "@/components/ui/action-button";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { formatCount, formatCountOf } from "@/lib/format";
import type { Review } from "@/lib/services/reviews/get";

export function ReviewStatus({ review, mayCancel }: { review: Review; mayCancel: boolean }) {
  const { id, status, error, report, tracesDone, traceCount } = review;
  if (status === "running") {
    return (
      <Card className="flex flex-wrap items-center gap-4 p-5 print:hidden">
        <AutoRefresh />
        <div role="status" className="grid flex-1 basis-56 gap-2">
          <p>
            <strong className="font-semibold">Reading traces.</strong>{" "}
            <span className="text-muted">
              {traceCount > 0 && `${formatCount(tracesDone)} of ${formatCountOf(traceCount, "trace")} done. `}
              You can leave this page; it will go on.
            </span>
          </p>
          <Progress label="Traces read" value={tracesDone / (traceCount + 1)} />
        </div>
        {mayCancel && <ActionButton action={stopReview.bind(null, id)}>Cancel</ActionButton>}
      </Card>
    );
  }
  const what = report ? "The last refresh" : "This review";
  return (
    <>
      {status === "failed" && (
        <Notice tone="error">
          {what} failed: {error}
        </Notice>
      )}
      {status === "cancelled" && <Notice>{what} was cancelled.</Notice>}
      {report?.groups.some(({ search }) => search.status === "running") && <AutoRefresh />}
    </>
  );
}
