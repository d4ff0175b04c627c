import { SetUpMachine } from "@/components/machines/set-up-machine";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { formatDay } from "@/lib/reports/review/period";
import type { Overview } from "@/lib/server/services/overview/get";
import { periodHref } from "./href";

/** Says why there is nothing of late, and leads from an empty period to the logs. */
export function StaleNotice({ overview }: { overview: Overview }) {
  const { logged, presets, query, total, months, filters, generated } = overview;
  const isEmpty = total.calls === 0;
  const hasStopped = months.runRate.status === "stopped" && filters.length === 0 && !generated;
  if (!logged || !presets.all || !(hasStopped || isEmpty)) return null;
  const lacks =
    logged.to < presets.thisMonth.from ? "this month has no figure and no run rate" : "there is no run rate";
  return (
    <Notice
      className="print:hidden"
      action={
        <div className="flex flex-wrap gap-2">
          {isEmpty && (
            <ButtonLink size="sm" href={periodHref(query, presets.all)}>
              Show all logs
            </ButtonLink>
          )}
          {hasStopped && <SetUpMachine />}
        </div>
      }
    >
      {hasStopped
        ? `The logs end on ${formatDay(logged.to)}, so ${lacks}. Sync a machine, and new logs arrive by themselves.`
        : `The logs run from ${formatDay(logged.from)} to ${formatDay(logged.to)}.`}
    </Notice>
  );
}
