import { addDays, daysEnding, monthOf, monthPeriod, type Period } from "@/lib/engine/calendar";

export const EVERY = ["week", "month"] as const;
export type Every = (typeof EVERY)[number];

export const REPEAT_NAMES: Record<Every, string> = { week: "Weekly review", month: "Monthly review" };

/** The month, or the week from Monday to Sunday, that a day is in. */
export function periodAround(every: Every, day: string): Period {
  if (every === "month") return monthPeriod(monthOf(day));
  return daysEnding(addDays(day, (7 - new Date(day).getUTCDay()) % 7), 7);
}

export function lastWholePeriod(every: Every, today: string): Period {
  return periodAround(every, addDays(periodAround(every, today).from, -1));
}
