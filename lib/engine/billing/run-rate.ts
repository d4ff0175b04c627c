import { addDays, daysIn, daysOf, monthOf, monthPeriod } from "@/lib/engine/calendar";
import { formatCountOf, formatDate } from "@/lib/engine/format";
import { sum } from "@/lib/engine/stats/basics";

/** The days before today that a rate looks at. */
export const RATE_DAYS = 28;
/** One of each day of the week. */
const LEAST_DAYS = 7;
const LEAST_ACTIVE_DAYS = 3;
/** Longer than a long weekend. */
const MOST_QUIET_DAYS = 4;

export interface RunRate {
  status: "ok" | "thin" | "stopped" | "none";
  /** This month so far and a forecast of its rest. Null unless the status is `ok`, as is `dailyUsd`. */
  monthUsd: number | null;
  dailyUsd: number | null;
  /** The whole days that it is based on. */
  days: number;
  lastDay: string | null;
  note: string;
}

interface Logged {
  today: string;
  /** The first and last day with a call, up to today. */
  firstDay: string | null;
  lastDay: string | null;
  /** Each day with calls, from the start of this month or of the last `RATE_DAYS`. Null where none has a price. */
  usdByDay: ReadonlyMap<string, number | null>;
}

const weekdayOf = (day: string) => new Date(day).getUTCDay();

/**
 * Each day to come is expected to cost what its day of the week has, since weekends cost less. A day before the first
 * log or long after the last is unknown and not free, so too few days or a silence give no figure.
 */
export function runRateOf({ today, firstDay, lastDay, usdByDay }: Logged): RunRate {
  const without = (status: RunRate["status"], days: number, note: string) => ({
    ...{ status, monthUsd: null, dailyUsd: null },
    ...{ days, lastDay, note },
  });
  if (!firstDay || !lastDay) return without("none", 0, "There are no dated calls yet.");
  if (daysIn({ from: lastDay, to: today }) - 1 > MOST_QUIET_DAYS) {
    const since = formatDate(Date.parse(lastDay));
    return without("stopped", 0, `No calls are logged after ${since}, so there is no run rate.`);
  }
  const earliest = addDays(today, -RATE_DAYS);
  const days = daysOf({ from: firstDay > earliest ? firstDay : earliest, to: addDays(today, -1) });
  const active = days.filter((day) => typeof usdByDay.get(day) === "number").length;
  if (days.length < LEAST_DAYS || active < LEAST_ACTIVE_DAYS) {
    const needs = `A run rate needs ${LEAST_DAYS} whole days of logs, ${LEAST_ACTIVE_DAYS} of them with priced calls.`;
    return without(
      "thin",
      days.length,
      `${needs} So far: ${formatCountOf(days.length, "day")}, ${active} with priced calls.`,
    );
  }

  const spent = (day: string) => usdByDay.get(day) ?? 0;
  const usual = (day: string) => {
    const alike = days.filter((other) => weekdayOf(other) === weekdayOf(day));
    return sum(alike.map(spent)) / alike.length;
  };
  const expected = (day: string) => (day < today ? spent(day) : Math.max(spent(day), usual(day)));
  const month = monthPeriod(monthOf(today));
  const lacks =
    firstDay > month.from ? ` It lacks the days before ${formatDate(Date.parse(firstDay))}, when the logs start.` : "";
  return {
    status: "ok",
    monthUsd: sum(daysOf(month).map(expected)),
    dailyUsd: sum(days.slice(-LEAST_DAYS).map(usual)) / LEAST_DAYS,
    ...{ days: days.length, lastDay },
    note: `Forecast from the last ${days.length} days, by day of the week.${lacks}`,
  };
}
