import { addDays, daysIn, monthOf, monthPeriod, startOfDay } from "@/lib/engine/calendar";
import { formatCountOf, formatPercent, formatUsd } from "@/lib/engine/format";
import { formatAbout } from "@/lib/engine/plan/words";
import { PATHS } from "../../alert-paths";
import { type Budget, budgetsAt, hasReached } from "../../budgets/list";
import type { Moment } from "../../workspaces/moment";
import type { Check, Finding } from "./finding";

/** Earlier, a forecast says little about this month that last month's bill did not. */
const FIRST_FORECAST_DAY = 7;
/** One busy week is no pace. */
const LEAST_FORECAST_DAYS = 14;
/** In these, a warning about a month that is on pace leaves nothing to do. */
const CLOSING_DAYS = 3;
/** A forecast moves by more than a smaller overrun from one day to the next. */
const FORECAST_MARGIN = 1.1;
/** Logs of a month's last days can arrive after a weekend. */
const LATE_DAYS = 4;

const monthName = (month: string) => new Date(month).toLocaleDateString("en-US", { month: "long", timeZone: "UTC" });

function whoOf({ name, teamId }: Budget): string {
  return name === null ? "The workspace" : `${teamId ? "Team" : "Project"} ${name}`;
}

/** A new amount is a new budget, with alerts of its own. */
const keyOf = ({ id, monthlyUsd }: Budget, month: string, line: string) =>
  `budget ${id} ${monthlyUsd} ${month} ${line}`;

function about(budget: Budget, month: string, spentUsd: number | null, forecastUsd: number | null) {
  const { id: budgetId, teamId, projectId, monthlyUsd } = budget;
  return {
    path: PATHS.spend({ month, team: teamId, project: projectId }),
    figures: { budgetId, teamId, projectId, month, monthlyUsd, spentUsd, forecastUsd },
    silentDays: 40,
  };
}

function ofThisMonth(budget: Budget, { today, workday }: Moment, wantsForecast: boolean): Finding[] {
  const { monthlyUsd, warnPercent, spentUsd, forecastUsd, unpricedCalls } = budget;
  if (spentUsd === null) return [];
  const month = monthOf(today);
  const { from, to } = monthPeriod(month);
  const daysLeft = daysIn({ from: today, to }) - 1;
  const key = (line: string) => keyOf(budget, month, line);
  const [who, its] = [whoOf(budget), `its ${formatUsd(monthlyUsd)} budget for ${monthName(month)}`];
  const spent = `${formatUsd(spentUsd)} spent, ${daysLeft > 0 ? `with ${formatCountOf(daysLeft, "day")} to go` : "on the last day"}.`;
  const pace =
    forecastUsd !== null && daysLeft > 0 && `At this pace the month ends at about ${formatAbout(forecastUsd)}.`;
  const lacks = unpricedCalls > 0 && `That leaves out ${formatCountOf(unpricedCalls, "call")} without a price.`;
  const shared = {
    ...about(budget, month, spentUsd, forecastUsd),
    detail: [spent, pace, lacks].filter(Boolean).join(" "),
  };

  const warning = key(`${warnPercent}%`);
  if (budget.state === "over") {
    const title = `${who} has spent all of ${its}`;
    return [{ ...shared, kind: "threshold", title, key: key("all"), covers: [warning, key("forecast")] }];
  }
  const findings: Finding[] = [];
  const isOnPace = budget.state !== "heading-over" && spentUsd / monthlyUsd <= 1 - daysLeft / daysIn({ from, to });
  const isClosingWell = daysLeft < CLOSING_DAYS && isOnPace;
  if (warnPercent !== null && !isClosingWell && hasReached(spentUsd, (monthlyUsd * warnPercent) / 100)) {
    const title = `${who} has spent ${formatPercent(spentUsd / monthlyUsd)} of ${its}`;
    const covers = budget.state === "heading-over" ? [key("forecast")] : [];
    findings.push({ ...shared, kind: "threshold", title, key: warning, covers });
  }
  const isLateEnough =
    daysIn({ from, to: workday }) >= FIRST_FORECAST_DAY && budget.forecastDays >= LEAST_FORECAST_DAYS;
  if (wantsForecast && isLateEnough && hasReached(forecastUsd, monthlyUsd * FORECAST_MARGIN)) {
    findings.push({ ...shared, kind: "forecast", title: `${who} is heading over ${its}`, key: key("forecast") });
  }
  return findings;
}

/** Only for an amount that was already set then. */
function ofLastMonth(budget: Budget, { today, timeZone }: Moment): Finding[] {
  const { monthlyUsd, lastMonthUsd, setAt, period } = budget;
  const isWatched = daysIn({ from: period.from, to: today }) <= LATE_DAYS && +setAt < startOfDay(period.from, timeZone);
  if (!isWatched || !hasReached(lastMonthUsd, monthlyUsd)) return [];
  const month = monthOf(addDays(period.from, -1));
  return [
    {
      ...{ ...about(budget, month, lastMonthUsd, null), kind: "threshold", key: keyOf(budget, month, "all") },
      title: `${whoOf(budget)} spent all of its ${formatUsd(monthlyUsd)} budget for ${monthName(month)}`,
      detail: `The month's last logs brought it to ${formatUsd(lastMonthUsd)}.`,
    },
  ];
}

export const checkBudgets: Check = async (context, moment, { forecast }) =>
  (await budgetsAt(context, moment.now)).flatMap((budget) => [
    ...ofLastMonth(budget, moment),
    ...ofThisMonth(budget, moment, forecast),
  ]);
