import { dayIn } from "@/lib/engine/calendar";
import type { Scope } from "../service";
import { timeZoneOf } from "./time-zone";

const MORNING_MS = 9 * 3_600_000;

export type Moment = Awaited<ReturnType<typeof momentOf>>;

/** `workday` begins at nine in the workspace, for what is due once a day and should not be announced at midnight. */
export async function momentOf(scope: Scope, now: number) {
  const timeZone = await timeZoneOf(scope);
  return { now, timeZone, today: dayIn(now, timeZone), workday: dayIn(now - MORNING_MS, timeZone) };
}
