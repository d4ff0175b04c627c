import { USUAL_DAYS } from "@/lib/engine/billing/spikes";
import { addDays, daysEnding } from "@/lib/engine/calendar";

/** Only calls since yesterday are news, however late their logs come. So a first sync of old logs raises nothing. */
export function periodsUpTo(today: string) {
  const recent = daysEnding(today, 2);
  return { recent, before: daysEnding(addDays(recent.from, -1), USUAL_DAYS) };
}
