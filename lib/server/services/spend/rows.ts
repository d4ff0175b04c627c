import { and, eq, gt, gte, inArray, isNull, lt, ne, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { people } from "@/db/schema/people";
import { traceSpend } from "@/db/schema/spend";
import { spendTotals } from "@/db/schema/totals";
import { traces } from "@/db/schema/traces";
import { type Billed, COUNTED, groupSpend, sumBilled } from "@/lib/engine/billing/buckets";
import { addDays, daysOf, type Period, spanOf } from "@/lib/engine/calendar";
import { EPISODE_FORMAT } from "@/lib/engine/trace/episode";
import type { Scope } from "../service";
import { dayAmong, straddles } from "../totals/days";
import { hasOtherSeats, seatsOf } from "../totals/seats";
import { knownSum, namesFolder } from "../trace-totals";
import { hasTags, ownedBy } from "../traces/filter";
import { timeZoneOf } from "../workspaces/time-zone";
import { SPEND_DIMENSIONS, type SpendAmount, type SpendDimension, type SpendFilter } from "./types";

type CellKey = SpendDimension | "day" | "trace";

/** The calls that share the keys which were asked for, and are all on a seat or all not. */
export type Cell<Key extends CellKey = Exclude<CellKey, "trace">> = Billed &
  Record<Key, string | null> & { isOnSeat: boolean };

interface Reading<Key extends CellKey> {
  /** Null for the calls that have no date. Without a time zone of its own, it is in the workspace's. */
  period: Period | null;
  filter?: SpendFilter;
  tagKey?: string;
  /** What keeps cells apart. The fewer, the quicker. */
  by: readonly Key[];
}

export const EVERY_KEY = ["day", ...SPEND_DIMENSIONS] as const;

type Grain = Exclude<typeof spendTotals.$inferSelect.grain, "change">;

/** Where spend is read: the table of its figures, and that of whose they are. */
type Source =
  | { spend: typeof traceSpend; owners: typeof traces; grain?: undefined }
  | { spend: typeof spendTotals; owners: typeof spendTotals; grain: Grain };

const BUCKETS: Source = { spend: traceSpend, owners: traces };

/** Every grain tells days and agents apart. */
const GRAINS: Partial<Record<string, Grain>> = {
  ...{ person: "personId", team: "personId" },
  ...{ project: "projectId", model: "model", tag: "tags" },
};

/** Sample data never mixes with real spend. A run's episodes count only when asked for, as in the list of traces. */
export function spendMatching(
  { workspaceId }: Scope,
  { agent, model, tag, generated = false, ...whose }: SpendFilter,
  { spend, owners }: Source = BUCKETS,
) {
  return and(
    eq(spend.workspaceId, workspaceId),
    eq(owners.generated, generated),
    agent ? eq(owners.format, agent) : ne(owners.format, EPISODE_FORMAT.id),
    model ? eq(spend.model, model) : undefined,
    hasTags(tag ? [tag] : [], owners),
    ownedBy(whose, owners),
  );
}

export function spentIn(period: Period, timeZone: string) {
  const { from, until } = spanOf(period, timeZone);
  return and(gte(traceSpend.at, new Date(from)), lt(traceSpend.at, new Date(until)));
}

function totalledIn(period: Period, timeZone: string) {
  const { from, until } = spanOf(period, timeZone);
  const { at, lastAt } = spendTotals;
  // No row is a day long, which bounds the search of the index.
  return and(gt(at, new Date(from - 86_400_000)), lt(at, new Date(until)), gte(lastAt, new Date(from)));
}

/** Null if totals that were folded for another time zone or other seats cannot tell. */
async function readFrom<Key extends CellKey>(
  scope: Scope,
  source: Source,
  { period, filter = {}, tagKey, by }: Reading<Key>,
  timeZone: string,
): Promise<Cell<Key>[] | null> {
  const { spend, owners, grain } = source;
  const days = period ? [...daysOf(period), addDays(period.to, 1)] : [];
  const day = dayAmong(spend.at, days, timeZone);
  const { held, isTheirs, covers } = seatsOf(scope, owners);
  const lacksPerson = grain !== undefined && grain !== "all" && grain !== "personId";
  const keys: Record<CellKey, SQLWrapper> = {
    ...{ day, tag: sql`${owners.tags} ->> ${tagKey ?? null}::text`, trace: traces.id },
    ...{ person: owners.personId, team: people.teamId, project: owners.projectId },
    ...{ agent: owners.format, model: spend.model },
  };
  const sums = [...COUNTED, "costUsd" as const].map((name) => [
    name,
    grain && !traceSpend[name].notNull ? knownSum(spendTotals.count, spend[name]) : sql`sum(${spend[name]})::float8`,
  ]);
  const isUnfit = or(
    grain && straddles(days, timeZone),
    lacksPerson ? and(eq(spendTotals.grain, grain), hasOtherSeats(scope, timeZone)) : undefined,
  );
  const rows = await scope.db
    .select({
      isOnSeat: lacksPerson ? sql`coalesce(${spendTotals.isOnSeat}, ${covers(day)})` : covers(day),
      ...Object.fromEntries(by.map((key) => [key, sql`${keys[key]}`])),
      ...(Object.fromEntries(sums) as Record<keyof Billed, SQL>),
      isLeft: sql<boolean>`${grain ? sql`sum(${spendTotals.count}) > 0` : sql`true`}`,
      isUnfit: sql<boolean | null>`bool_or(${isUnfit ?? sql`false`})`,
    })
    .from(grain ? sql`${spend}` : sql`${spend} join ${traces} on ${traces.id} = ${traceSpend.traceId}`)
    .leftJoin(people, eq(people.id, owners.personId))
    .leftJoin(held, isTheirs)
    .where(
      and(
        spendMatching(scope, filter, source),
        grain && inArray(spendTotals.grain, [grain, "change"]),
        period ? (grain ? totalledIn : spentIn)(period, timeZone) : isNull(spend.at),
      ),
    )
    .groupBy(sql.raw([1, ...by.map((_, index) => index + 2)].join()));
  if (rows.some(({ isUnfit }) => isUnfit)) return null;
  return rows.flatMap(({ isLeft, isUnfit: _, ...cell }) => (isLeft ? (cell as Cell<Key>) : []));
}

/** The grains that can answer, the one with the fewest rows first. */
async function grainsFor(scope: Scope, { by, filter = {} }: Reading<CellKey>): Promise<Grain[]> {
  if (by.includes("trace") || (await namesFolder(scope, filter.project))) return [];
  const keys = [...by, ...SPEND_DIMENSIONS.filter((dimension) => filter[dimension])];
  const [only = "model", other] = new Set(keys.flatMap((key) => GRAINS[key] ?? []));
  return other ? ["all"] : [only, "all"];
}

/** From the totals where they can tell, and else from each trace's buckets. */
export async function readCells<const Key extends CellKey>(scope: Scope, reading: Reading<Key>): Promise<Cell<Key>[]> {
  const timeZone = reading.period?.timeZone ?? (await timeZoneOf(scope));
  for (const grain of await grainsFor(scope, reading)) {
    const cells = await readFrom(scope, { spend: spendTotals, owners: spendTotals, grain }, reading, timeZone);
    if (cells) return cells;
  }
  return (await readFrom(scope, BUCKETS, reading, timeZone)) ?? [];
}

export function amountOf(cells: readonly Cell<never>[]): SpendAmount {
  const usd = (isOnSeat: boolean) => sumBilled(cells.filter((cell) => cell.isOnSeat === isOnSeat)).costUsd;
  return { ...sumBilled(cells), cashUsd: usd(false), seatValueUsd: usd(true) };
}

export function groupCells<Key extends CellKey>(cells: readonly Cell<NoInfer<Key>>[], by: readonly Key[]) {
  return groupSpend(cells, by, (cell, key) => cell[key], amountOf);
}

/** A period's spend, in a row for each combination of keys that has calls. A key that a call lacks is null. */
export async function spendRows<Key extends CellKey>(scope: Scope, reading: Reading<Key> & { period: Period }) {
  return groupCells(await readCells(scope, reading), reading.by);
}
