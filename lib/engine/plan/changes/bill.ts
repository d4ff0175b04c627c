import { addDays, dayIn, daysIn } from "@/lib/engine/calendar";
import { sumOf } from "@/lib/engine/stats/basics";
import type { Unit } from "./adoption";
import type { ChangeResult } from "./shape";

const DAYS_BEFORE = 28;
/** Less than a week is mostly a matter of which days it holds. */
const LEAST_DAYS = 7;

/** Why the bill moved around a date. More or fewer requests, at the earlier price of one, are more or less work. */
export function billAround(day: string, timeZone: string, units: readonly Unit[], savedUsd: number) {
  const dated = units.filter(({ usd }) => usd !== null).map((unit) => ({ ...unit, day: dayIn(unit.at, timeZone) }));
  const days = dated.map((unit) => unit.day).sort();
  const sideOf = (from = day, to = day) => {
    const own = dated.filter((unit) => unit.day >= from && unit.day <= to);
    const [requests, usd] = [sumOf(own, (unit) => unit.requests), sumOf(own, (unit) => unit.usd ?? 0)];
    return { from, to, traces: own.length, requests, usd };
  };
  const before = sideOf([days[0] ?? day, addDays(day, -DAYS_BEFORE)].sort()[1], addDays(day, -1));
  const after = sideOf(day, days.at(-1));
  if ([before, after].some((side) => side.traces === 0 || daysIn(side) < LEAST_DAYS)) return null;

  const weekly = (side: typeof before, amount: number) => (amount * 7) / daysIn(side);
  const [from, to] = [weekly(before, before.usd), weekly(after, after.usd)];
  const work = weekly(after, (after.requests * before.usd) / before.requests) - from;
  const change = 0 - weekly(after, savedUsd);
  const weeklyUsd = { before: from, work, change, other: to - from - work - change, after: to };
  return { before, after, weeklyUsd } satisfies ChangeResult["bill"];
}
