import { type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { spendTotals } from "@/db/schema/totals";
import { startOfDay } from "@/lib/engine/calendar";

/** The database's own list of time zones can differ from ours, so it is given the midnights. */
export function midnightsOf(days: string[], timeZone: string): SQL {
  const midnights = days.map((day) => new Date(startOfDay(day, timeZone)).toISOString());
  // Outside a subquery, the text would be parsed again for every row.
  return sql`(select ${`{${midnights.join()}}`}::text::timestamptz[])`;
}

const placeAmong = (at: PgColumn, days: string[], timeZone: string) =>
  sql`width_bucket(${at}, ${midnightsOf(days, timeZone)})`;

/** The date of an instant that is on one of these days, which follow each other, or on the day before them. */
export function dayAmong(at: PgColumn, days: string[], timeZone: string): SQL {
  return sql`(${days[0] ?? null}::date - 1 + ${placeAmong(at, days, timeZone)})`;
}

/** A row that was folded in another time zone can hold calls from both sides of the start of one of these days. */
export function straddles(days: string[], timeZone: string): SQL {
  return sql`${placeAmong(spendTotals.at, days, timeZone)} <> ${placeAmong(spendTotals.lastAt, days, timeZone)}`;
}
