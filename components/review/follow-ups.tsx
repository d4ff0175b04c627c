import { ListSection } from "@/components/ui/card";
import { formatShares } from "@/lib/engine/plan/words";
import { describeFilters, groupName } from "@/lib/reports/review/wording";
import { Decided } from "./decisions";
import type { ReportProps } from "./parts";

/** Only an older report has any. Its bills before and after are not shown, since they mostly tell how much work was done. */
export function FollowUps({ report: { followUps }, names }: ReportProps) {
  if (followUps.length === 0) return null;
  return (
    <ListSection title="Earlier decisions" className="break-inside-avoid" label="Earlier decisions">
      {followUps.map((followUp) => {
        const { filters = [], setting, predictedSaving } = followUp;
        const title = [groupName(followUp, names), ...describeFilters(filters, names)].join(" · ");
        return (
          <li key={`${title} ${setting}`} className="grid items-baseline gap-x-8 gap-y-1 px-4 py-3 md:grid-cols-2">
            <p className="wrap-anywhere">
              <span className="font-medium">{setting}.</span>{" "}
              <span className="text-[13px] text-muted">
                {title} · predicted to save {formatShares(predictedSaving)}
              </span>
            </p>
            <Decided decision={followUp} names={names} />
          </li>
        );
      })}
    </ListSection>
  );
}
