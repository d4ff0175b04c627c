import { CalendarOff } from "lucide-react";
import type { ReactNode } from "react";
import type { PlanLinks } from "@/components/plan/links";
import { PlanView } from "@/components/plan/plan-view";
import { EmptyCard } from "@/components/ui/card";
import { DEFAULT_CHOICE } from "@/lib/engine/plan/floors";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import { formatPeriod } from "@/lib/reports/review/period";
import { namedPlan } from "@/lib/reports/review/plan";
import { Breakdowns } from "./breakdowns";
import { Coverage } from "./coverage";
import { Decisions } from "./decisions";
import { Findings } from "./findings";
import { FollowUps } from "./follow-ups";
import { Headline } from "./headline";
import type { ReportProps } from "./parts";
import { Recommendations } from "./recommendations";
import { SpendChart } from "./spend-chart";

type ViewProps = ReportProps & { choice?: ChoiceName; planLinks?: PlanLinks; changes?: ReactNode };

/** It loads nothing. Given `report` alone, it shows figures with no links and no text from a trace. */
export function ReviewReportView({ choice = DEFAULT_CHOICE, planLinks, changes, ...props }: ViewProps) {
  const { report, names, links } = props;
  const { traces, period, coverage, plan } = report;
  return (
    <div className="flex flex-col gap-8 print:block print:space-y-6 print:[&>section]:block print:[&>section]:space-y-3">
      {traces > 0 ? (
        <Headline {...props} choice={choice} />
      ) : (
        <EmptyCard
          icon={CalendarOff}
          title="No calls in this period"
          description={`No call that matches the filter is dated ${formatPeriod(period)}.`}
        />
      )}
      <SpendChart {...props} />
      {changes}
      <FollowUps {...props} />
      {plan && <PlanView plan={namedPlan(plan, names, links?.traceIds)} choice={choice} links={planLinks} />}
      <Recommendations {...props} />
      <Decisions {...props} />
      <Findings {...props} />
      {traces > 0 && <Breakdowns {...props} />}
      {(traces > 0 || coverage.undated.calls > 0) && <Coverage {...props} />}
    </div>
  );
}
