import { entryOf } from "./lists";

const DAY_MS = 86_400_000;

/** Every time zone in use is a whole number of these from UTC, so none of them straddles a midnight. */
export const QUARTER_HOUR_MS = 900_000;

/** Whole days, as YYYY-MM-DD. Both ends are included. */
export interface Period {
  from: string;
  to: string;
  /** UTC without one. */
  timeZone?: string;
}

/** In epoch milliseconds. */
export type Span = Record<"from" | "until", number>;

const formats = new Map<string, Intl.DateTimeFormat>();

function formatIn(timeZone: string): Intl.DateTimeFormat {
  return entryOf(formats, timeZone, () => new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" }));
}

export const TIME_ZONE_ADVICE = "Name a time zone, such as Europe/Berlin.";

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en-US", { timeZone: name }));
  } catch {
    return false;
  }
}

function offsetMs(epochMs: number, timeZone: string): number {
  if (timeZone === "UTC") return 0;
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(formatIn(timeZone).format(epochMs)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

/** The day in UTC. */
export function dayOf(epochMs: number): string {
  return new Date(epochMs).toISOString().slice(0, 10);
}

export function dayIn(epochMs: number, timeZone = "UTC"): string {
  return dayOf(epochMs + offsetMs(epochMs, timeZone));
}

const starts = new Map<string, number>();
const KEPT_STARTS = 20_000;

/** A change of the clocks can skip or repeat midnight, so the offsets on both sides of it are tried. */
export function startOfDay(day: string, timeZone = "UTC"): number {
  const midnight = Date.parse(day);
  if (timeZone === "UTC") return midnight;
  if (starts.size > KEPT_STARTS) starts.clear();
  return entryOf(starts, `${timeZone} ${day}`, () => {
    const tried = [-DAY_MS, DAY_MS].map((apart) => midnight - offsetMs(midnight + apart, timeZone));
    return Math.min(...tried.filter((at) => dayIn(at, timeZone) >= day));
  });
}

export function addDays(day: string, days: number): string {
  return dayOf(Date.parse(day) + days * DAY_MS);
}

export function daysIn({ from, to }: Period): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
}

export function daysOf(period: Period): string[] {
  return Array.from({ length: daysIn(period) }, (_, index) => addDays(period.from, index));
}

export function daysEnding(to: string, days: number): Period {
  return { from: addDays(to, 1 - days), to };
}

export function spanOf(period: Period, timeZone = period.timeZone): Span {
  return { from: startOfDay(period.from, timeZone), until: startOfDay(addDays(period.to, 1), timeZone) };
}

/** As YYYY-MM. */
export const monthOf = (day: string) => day.slice(0, 7);

export function monthPeriod(month: string): Period {
  const from = `${month}-01`;
  return { from, to: addDays(`${monthOf(addDays(from, 31))}-01`, -1) };
}
