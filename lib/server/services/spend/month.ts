import { and, asc, desc, eq } from "drizzle-orm";
import { traceSpend } from "@/db/schema/spend";
import { traces } from "@/db/schema/traces";
import { RATE_DAYS, runRateOf } from "@/lib/engine/billing/run-rate";
import { addDays, dayIn, monthOf, monthPeriod, type Period } from "@/lib/engine/calendar";
import { EARLIEST_DAY } from "@/lib/reports/inputs";
import type { Scope } from "../service";
import { timeZoneOf } from "../workspaces/time-zone";
import { amountOf, groupCells, readCells, spendMatching, spentIn } from "./rows";
import { seatFees } from "./seat-fees";
import type { SpendFilter } from "./types";

/** Over a join, min and max would read every row, where this stops at the first. */
async function loggedEnd(scope: Scope, filter: SpendFilter, to: string, timeZone: string, order: typeof asc) {
  const [end] = await scope.db
    .select({ at: traceSpend.at })
    .from(traceSpend)
    .innerJoin(traces, eq(traces.id, traceSpend.traceId))
    .where(and(spendMatching(scope, filter), spentIn({ from: EARLIEST_DAY, to }, timeZone)))
    .orderBy(order(traceSpend.at))
    .limit(1);
  return end?.at ? dayIn(end.at.getTime(), timeZone) : null;
}

/** The first and last day with a call, up to a given day. */
export async function loggedDays(scope: Scope, filter: SpendFilter, to: string, timeZone: string) {
  const endOf = (order: typeof asc) => loggedEnd(scope, filter, to, timeZone, order);
  return { firstDay: await endOf(asc), lastDay: await endOf(desc) };
}

/** The day from which there are so many days with a call, up to a given day. Null if there are fewer. */
export async function reachBack(scope: Scope, days: number, to: string, timeZone: string): Promise<string | null> {
  const day = await loggedEnd(scope, {}, to, timeZone, desc);
  return day && days > 1 ? reachBack(scope, days - 1, addDays(day, -1), timeZone) : day;
}

/** This month so far, last month, and the run rate of what is paid in cash. */
export async function monthSpend(scope: Scope, filter: SpendFilter, now: Date | number = Date.now()) {
  const timeZone = await timeZoneOf(scope);
  const today = dayIn(Number(now), timeZone);
  const thisMonth = monthPeriod(monthOf(today));
  const lastMonth = monthPeriod(monthOf(addDays(thisMonth.from, -1)));
  const [from = today] = [lastMonth.from, addDays(today, -RATE_DAYS)].sort();
  const cells = await readCells(scope, { period: { from, to: today }, filter, by: ["day"] });
  const totalOf = async (period: Period) => ({
    period,
    ...amountOf(cells.filter(({ day }) => day !== null && period.from <= day && day <= period.to)),
    seatFeesUsd: await seatFees(scope, period, filter),
  });
  const usdByDay = new Map(groupCells(cells, ["day"]).map(({ keys, cashUsd }) => [keys.day ?? "", cashUsd]));
  return {
    today,
    thisMonth: await totalOf({ from: thisMonth.from, to: today }),
    lastMonth: await totalOf(lastMonth),
    runRate: {
      ...runRateOf({ today, usdByDay, ...(await loggedDays(scope, filter, today, timeZone)) }),
      /** For the whole of this month. */
      seatFeesUsd: await seatFees(scope, thisMonth, filter),
    },
  };
}
