import { addDays, daysEnding, daysIn, monthOf, monthPeriod, type Period } from "@/lib/engine/calendar";

/** A page of months, and well within the longest period that can be asked for. */
const MOST_DAYS = 1_096;
/** A month that has only begun, perhaps with a long weekend. */
const FIRST_DAYS = 5;

const monthBefore = (day: string) => monthPeriod(monthOf(addDays(`${monthOf(day)}-01`, -1)));

/** `logged` runs from the first day with a call to the last. */
export function presetsOf(today: string, logged: Period | null) {
  return {
    thisMonth: { from: `${monthOf(today)}-01`, to: today },
    lastMonth: monthBefore(today),
    last30Days: daysEnding(today, 30),
    last90Days: daysEnding(today, 90),
    all: logged && daysEnding(logged.to, Math.min(daysIn(logged), MOST_DAYS)),
  };
}

/** Fewer days with calls make a nearly empty page. */
export const FILLING_DAYS = 3;

/**
 * This month, unless it would be a nearly empty page. A folder of old logs is shown whole, as `inspect` totals it.
 * `filledFrom` is the first of the latest `FILLING_DAYS` days with calls.
 */
export function openingPeriod(today: string, logged: Period | null, filledFrom: string | null): Period {
  const { thisMonth, lastMonth, last30Days, all } = presetsOf(today, logged);
  if (!all || all.from >= thisMonth.from) return thisMonth;
  const isFilled = ({ from }: Period) => filledFrom !== null && from <= filledFrom;
  if (all.to >= thisMonth.from) return [thisMonth, last30Days].find(isFilled) ?? all;
  const hasJustEnded = daysIn(thisMonth) <= FIRST_DAYS && all.to >= addDays(lastMonth.to, -FIRST_DAYS);
  return hasJustEnded && isFilled(lastMonth) ? lastMonth : all;
}

/** Days of a month, by which its chart has a shape. */
const TELLING_DAYS = 14;

/** Sample data is there to be looked at, so early in a month it is shown whole. */
export function samplePeriod(today: string, logged: Period | null): Period {
  const { thisMonth, all } = presetsOf(today, logged);
  return all && daysIn(partLogged(thisMonth, all) ?? { from: today, to: today }) < TELLING_DAYS ? all : thisMonth;
}

/** The same days of the month before, or else as many days just before. */
export function periodToCompare(period: Period): Period {
  const month = monthPeriod(monthOf(period.from));
  if (period.from !== month.from || period.to > month.to) return daysEnding(addDays(period.from, -1), daysIn(period));
  const before = monthBefore(period.from);
  if (period.to === month.to) return before;
  return { from: before.from, to: addDays(before.from, Math.min(daysIn(period), daysIn(before)) - 1) };
}

/** The part of a period that the logs reach over. A day outside it is unknown, not free. */
export function partLogged(period: Period, logged: Period | null): Period | null {
  if (!logged) return null;
  const [, from = ""] = [period.from, logged.from].sort();
  const [to = ""] = [period.to, logged.to].sort();
  return from <= to ? { from, to } : null;
}
