import { formatSpend } from "@/lib/engine/billing/spend-words";
import { monthOf, monthPeriod, type Period } from "@/lib/engine/calendar";
import { formatDay, formatPeriod } from "@/lib/reports/review/period";
import type { Overview } from "@/lib/server/services/overview/get";
import type { Stack } from "@/lib/server/services/overview/stacks";
import type { SpendAmount, SpendDimension } from "@/lib/server/services/spend/types";

export const NOUNS: Record<Stack, string> = {
  ...{ person: "Person", team: "Team", project: "Project", agent: "Agent", model: "Model" },
  ...{ tag: "Tag", payment: "Payment" },
};

const months = new Intl.DateTimeFormat("en-US", { month: "long", year: "numeric", timeZone: "UTC" });

/** July 2026, from YYYY-MM. */
export const formatMonth = (month: string) => months.format(Date.parse(`${month}-01`));

/** Jul 5. */
export const shortDay = (day: string) => formatDay(day).replace(/,.*/, "");

export const isSame = (one: Period, other: Period | null) => one.from === other?.from && one.to === other.to;

const isMonth = (period: Period) => isSame(period, monthPeriod(monthOf(period.from)));

export const namePeriod = (period: Period) =>
  isMonth(period) ? formatMonth(monthOf(period.from)) : formatPeriod(period);

/** As a sentence has it: "in July 2026", "from Apr 11 to Jul 5, 2026". */
export function during(period: Period): string {
  return `${isMonth(period) ? "in" : period.from === period.to ? "on" : "from"} ${namePeriod(period)}`;
}

export const showsThisMonth = ({ period, presets }: Overview) => isSame(period, presets.thisMonth);

export const hasSeats = ({ total, seatFeesUsd }: Overview) => total.seatValueUsd !== 0 || Boolean(seatFeesUsd);

/** A lone "No team" says nothing. A tag stays, to offer the other keys. */
export function saysSomething({ by }: Overview, dimension: SpendDimension): boolean {
  return by[dimension].some(({ id }) => id !== null || dimension === "tag");
}

/** What was paid by the token, marked where the logs give only a lower bound. */
export function formatCash({ cashUsd, unpricedCalls, undercountCalls }: SpendAmount, atLeast = "≥"): string {
  const lacks = cashUsd === 0 ? {} : { unpricedCalls, undercount: { calls: undercountCalls } };
  return formatSpend(cashUsd, lacks, atLeast);
}
