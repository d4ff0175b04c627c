import { stopReport } from "@/app/(app)/reports/actions";
import { MemberButton } from "@/components/shell/can";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { formatCount, formatCountOf } from "@/lib/engine/format";
import { isActive, type ReportHeader } from "@/lib/reports/header";
import { Delays } from "./delays";
import type { Work } from "./screen";

/** A run gets its figures a moment after it ends. An experiment works until it is ended, and has no progress. */
export function isUnderWay({ kind, status, lifecycle, computedAt }: ReportHeader): boolean {
  return lifecycle !== "live" && (isActive(status) || (kind === "run" && !computedAt));
}

function readingTraces({ size, progress }: ReportHeader): Work {
  const done = size > 0 ? `${formatCount(Math.round(progress * size))} of ${formatCountOf(size, "trace")} done.` : "";
  return { heading: "Reading traces", label: "Traces read", done };
}

/** How far a report has come, or why it stopped. */
export function Status({ report, work = readingTraces(report) }: { report: ReportHeader; work?: Work }) {
  const { id, status, reason, progress, noun, lifecycle, computedAt } = report;
  if (isUnderWay(report)) {
    return (
      <Card className="flex flex-wrap items-center gap-x-6 gap-y-4 p-5 print:hidden">
        <AutoRefresh />
        <div className="wrap-anywhere grid flex-1 basis-56 gap-3">
          <div role="status" className="text-muted">
            <h2 className="font-semibold text-base text-ink">
              {status === "queued" ? "Waiting to start" : work.heading}
            </h2>
            <p>{work.done} You can leave this page; it will go on.</p>
            {work.note}
          </div>
          <Progress label={work.label} value={work.share ?? progress} />
        </div>

        {isActive(status) && <MemberButton action={stopReport.bind(null, { id })}>Cancel</MemberButton>}
        <Delays id={id} noun={noun} />
      </Card>
    );
  }
  if ((status !== "failed" && status !== "cancelled") || work.left === false) return null;
  const what = lifecycle === "refreshable" && computedAt ? "The last refresh" : `This ${noun}`;
  return (
    <Notice tone={status === "failed" ? "error" : "warn"}>
      <strong className="font-medium">{`${what} ${status === "failed" ? "failed" : "was cancelled"}.`}</strong> {reason}
      {work.left && <p>{work.left}</p>}
    </Notice>
  );
}
