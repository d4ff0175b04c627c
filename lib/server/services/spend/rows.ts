import { and, eq, gte, isNull, lt, ne, type SQL, sql } from "drizzle-orm";
import { people, seats } from "@/db/schema/people";
import { traceSpend } from "@/db/schema/spend";
import { traces } from "@/db/schema/traces";
import { type Billed, COUNTED, groupSpend, sumBilled } from "@/lib/engine/billing/buckets";
import { daysOf, monthOf, type Period, spanOf, startOfDay } from "@/lib/engine/calendar";
import { groupBy } from "@/lib/engine/lists";
import { EPISODE_FORMAT } from "@/lib/engine/trace/episode";
import { own } from "../own";
import type { Scope } from "../service";
import { hasTags, ownedBy } from "../traces/filter";
import { timeZoneOf } from "../workspaces/time-zone";
import type { SpendAmount, SpendFilter, SpendKey } from "./types";

/** The calls of one day that share all that spend is grouped by. */
export type Cell = Billed & Record<Exclude<SpendKey, "month"> | "trace", string | null> & { isOnSeat: boolean };

interface Reading {
  /** Null for the calls that have no date. Without a time zone of its own, it is in the workspace's. */
  period: Period | null;
  filter?: SpendFilter;
  tagKey?: string;
  /** Keeps each trace's cells apart. */
  byTrace?: boolean;
}

/** Sample data never mixes with real spend. A run's episodes count only when asked for, as in the list of traces. */
export function spendMatching(
  { workspaceId }: Scope,
  { agent, model, tag, generated = false, ...owners }: SpendFilter,
) {
  return and(
    eq(traceSpend.workspaceId, workspaceId),
    eq(traces.generated, generated),
    agent ? eq(traces.format, agent) : ne(traces.format, EPISODE_FORMAT.id),
    model ? eq(traceSpend.model, model) : undefined,
    hasTags(tag ? [tag] : []),
    ownedBy(owners),
  );
}

export function spentIn(period: Period, timeZone: string) {
  const { from, until } = spanOf(period, timeZone);
  return and(gte(traceSpend.at, new Date(from)), lt(traceSpend.at, new Date(until)));
}

/** Counts from 1. The database's own list of time zones can differ from ours, so it is given the midnights. */
export function placeAmong(days: string[], timeZone: string): SQL<number | null> {
  const midnights = days.map((day) => new Date(startOfDay(day, timeZone)).toISOString());
  // Outside a subquery, the text would be parsed again for every row.
  return sql`width_bucket(${traceSpend.at}, (select ${`{${midnights.join()}}`}::text::timestamptz[]))`;
}

const SUMS = Object.fromEntries(
  [...COUNTED, "costUsd" as const].map((name) => [name, sql`sum(${traceSpend[name]})::float8`]),
) as { [Name in keyof Billed]: SQL<Billed[Name]> };

export async function readCells(scope: Scope, { period, filter = {}, tagKey, byTrace }: Reading): Promise<Cell[]> {
  const timeZone = period?.timeZone ?? (await timeZoneOf(scope));
  const days = period ? daysOf(period) : [];
  const rows = await scope.db
    .select({
      place: period ? placeAmong(days, timeZone) : sql<null>`null::int`,
      tag: sql<string | null>`${traces.tags} ->> ${tagKey ?? null}::text`,
      trace: sql<string | null>`${byTrace ? traces.id : sql`null::uuid`}`,
      ...{ person: traces.personId, team: people.teamId, project: traces.projectId },
      ...{ agent: traces.format, model: traceSpend.model },
      ...SUMS,
    })
    .from(traceSpend)
    .innerJoin(traces, eq(traces.id, traceSpend.traceId))
    .leftJoin(people, eq(people.id, traces.personId))
    .where(and(spendMatching(scope, filter), period ? spentIn(period, timeZone) : isNull(traceSpend.at)))
    .groupBy(sql`1, 2, 3, 4, 5, 6, 7, 8`);
  const { personId, agent, from, until } = seats;
  const held = filter.generated ? [] : await own(scope, seats).select({ personId, agent, from, until });
  const seatsOf = groupBy(held, (seat) => `${seat.personId} ${seat.agent}`);
  return rows.map(({ place, ...cell }) => {
    const day = days[(place ?? 0) - 1] ?? null;
    // A call without a date is taken to be on a seat that is still held.
    const covers = (seat: (typeof held)[number]) =>
      day ? seat.from <= day && day <= (seat.until ?? day) : !seat.until;
    return { ...cell, day, isOnSeat: seatsOf.get(`${cell.person} ${cell.agent}`)?.some(covers) ?? false };
  });
}

export function amountOf(cells: readonly Cell[]): SpendAmount {
  const usd = (isOnSeat: boolean) => sumBilled(cells.filter((cell) => cell.isOnSeat === isOnSeat)).costUsd;
  return { ...sumBilled(cells), cashUsd: usd(false), seatValueUsd: usd(true) };
}

export function groupCells<Key extends SpendKey | "trace">(cells: readonly Cell[], by: readonly Key[]) {
  const keyOf = (cell: Cell, key: SpendKey | "trace") => (key === "month" ? cell.day && monthOf(cell.day) : cell[key]);
  return groupSpend(cells, by, keyOf, amountOf);
}

/** A period's spend, in a row for each combination of keys that has calls. A key that a call lacks is null. */
export async function spendRows<Key extends SpendKey>(
  scope: Scope,
  { by, ...reading }: Reading & { period: Period; by: readonly Key[] },
) {
  return groupCells(await readCells(scope, reading), by);
}
