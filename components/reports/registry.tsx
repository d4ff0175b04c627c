import type { ReactElement } from "react";
import { ArmReportView } from "@/components/arm-comparison/report";
import { armComparisonScreen } from "@/components/arm-comparison/screen";
import { comparisonScreen } from "@/components/comparison/screen";
import { SharedComparison } from "@/components/comparison/shared";
import { experimentScreen } from "@/components/gateway/screen";
import { ReportFrame } from "@/components/report/frame";
import type { Query, Screen } from "@/components/report/screen";
import { reviewScreen } from "@/components/review/screen";
import { SharedReview } from "@/components/review/shared";
import { PairedReportView } from "@/components/run/paired/report";
import { selectModel } from "@/components/run/paired/rows";
import { RunReportView } from "@/components/run/report";
import { selectGroup } from "@/components/run/rows";
import { runScreen } from "@/components/run/screen";
import type { PageInput } from "@/components/shell/page-input";
import { Notice } from "@/components/ui/notice";
import type { ReportKind } from "@/lib/reports/header";
import type { Snapshot } from "@/lib/reports/share/snapshot";
import { getReport } from "@/lib/server/services/reports/get";
import { load } from "@/lib/server/web/page";

export type ListedKind = Exclude<ReportKind, "check">;

export const SCREENS: Record<ListedKind, Screen> = {
  comparison: comparisonScreen,
  "arm-comparison": armComparisonScreen,
  review: reviewScreen,
  experiment: experimentScreen,
  run: runScreen,
};

/** The sections of the signed-in page, without its links and controls. `query` picks a plan's choice, or a run's model and length. */
function sectionsOf(snapshot: Snapshot, query: Query): ReactElement {
  switch (snapshot.kind) {
    case "comparison":
      return <SharedComparison snapshot={snapshot} query={query} />;
    case "arm-comparison":
      return <ArmReportView report={snapshot.report} />;
    case "review":
      return <SharedReview snapshot={snapshot} query={query} />;
    case "run":
      return <RunReportView {...snapshot} group={selectGroup(snapshot.report, query)} />;
    case "paired":
      return <PairedReportView {...snapshot} findings={selectModel(snapshot.report, query)} />;
  }
}

export function SnapshotView({ snapshot, query }: { snapshot: Snapshot; query: Query }) {
  return (
    <>
      {snapshot.notices.map((notice) => (
        <Notice key={notice}>{notice}</Notice>
      ))}
      {sectionsOf(snapshot, query)}
    </>
  );
}

export function reportPage(kind: ListedKind) {
  return async function ReportPage({ params, searchParams }: PageInput<"id">) {
    const report = await load(getReport, { id: (await params).id, kind });
    return <ReportFrame report={report} view={await SCREENS[kind].view(report, await searchParams)} />;
  };
}
