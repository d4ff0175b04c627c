import { Badge } from "@/components/ui/badge";
import { ListSection } from "@/components/ui/card";
import { formatDay } from "@/lib/reports/review/period";
import type { Decision, Names } from "@/lib/reports/review/report";
import { CHOICE_NAMES, groupName, nameOf } from "@/lib/reports/review/wording";
import type { ReportProps } from "./parts";

interface DecidedProps {
  decision: Decision;
  names?: Names;
  /** What is recommended now, if it is shown beside that. */
  beside?: string;
}

export function Decided({ decision: { choice, owner, day, setting }, names, beside = setting }: DecidedProps) {
  return (
    <p className="wrap-anywhere text-[13px]">
      <Badge tone={choice === "reject" ? "neutral" : "accent"} className="mr-2">
        {CHOICE_NAMES[choice]}
      </Badge>
      {nameOf(owner, names)}, from {formatDay(day)}
      {setting !== beside && `. That was for another setting: ${setting}`}
    </p>
  );
}

/** It also holds those on advice that a refresh has since dropped. */
export function Decisions({ report: { decisions = [] }, names }: ReportProps) {
  if (decisions.length === 0) return null;
  return (
    <ListSection
      title="Decisions"
      description="Each one to adopt is followed up from the logs."
      className="break-inside-avoid"
      label="Decisions"
    >
      {decisions.map((decision) => (
        <li key={decision.owner} className="grid items-baseline gap-x-8 gap-y-1 px-4 py-3 md:grid-cols-2">
          <p className="wrap-anywhere">
            <span className="font-medium">{decision.setting}.</span>{" "}
            <span className="text-[13px] text-muted">{groupName(decision, names)}</span>
          </p>
          <Decided decision={decision} names={names} />
        </li>
      ))}
    </ListSection>
  );
}
