import {
  and,
  eq,
  getTableColumns,
  gte,
  inArray,
  isNull,
  lt,
  not,
  or,
  type SQL,
  type SQLWrapper,
  sql,
} from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { z } from "zod";
import { takeTurn } from "@/db/advisory-lock";
import { workspaces } from "@/db/schema/auth";
import { traceSpend } from "@/db/schema/spend";
import { spendTotals, traceTotals } from "@/db/schema/totals";
import { traces } from "@/db/schema/traces";
import { addDays, spanOf } from "@/lib/engine/calendar";
import { own } from "../own";
import { atomically, type Context, defineService, type Scope } from "../service";
import { timeZoneOf } from "../workspaces/time-zone";
import { dayAmong, straddles } from "./days";
import { hasOtherSeats, seatsDigest, seatsOf } from "./seats";

const commas = (parts: SQLWrapper[]) => sql.join(parts, sql`, `);

/**
 * The parts of a statement that makes a row of `table` from each group of rows of `sources`. A column that is not `given`
 * comes from the first source that has one of its name: a figure is summed, and anything else tells groups apart.
 */
function grouping(table: PgTable, sources: PgTable[], given: Record<string, SQLWrapper>) {
  const known: Record<string, PgColumn> = Object.assign({}, ...sources.toReversed().map(getTableColumns));
  const parts = Object.entries<PgColumn>(getTableColumns(table)).map(([name, column]) => {
    const source = sql`${known[name]}`;
    if (given[name]) return { value: given[name] };
    if (column.getSQLType() !== "numeric") return { value: source, key: source };
    return { value: sql`sum(${source}::numeric)`, key: column.notNull ? undefined : isNull(source) };
  });
  return { values: commas(parts.map(({ value }) => value)), keys: commas(parts.flatMap(({ key }) => key ?? [])) };
}

/** Each fold is one statement, so what is written meanwhile is either wholly in it or left for the next. */
const inFoldersTurn = (context: Context, fold: (tx: Scope) => Promise<unknown>) =>
  atomically(context, async (tx) => {
    await takeTurn(tx.db, `${tx.workspaceId} totals`);
    await fold(tx);
  });

const isUnfolded = not(traceTotals.isFolded);

function foldTraces(tx: Scope) {
  const { format, tags, count } = traceTotals;
  const changed = own(tx, traceTotals).select({ format, tags }, isUnfolded);
  const which = and(eq(traceTotals.workspaceId, tx.workspaceId), sql`(${format}, ${tags}) in ${changed}`);
  const { values, keys } = grouping(traceTotals, [traceTotals], { isFolded: sql`true`, count: sql`sum(${count})` });
  return tx.db
    .with(tx.db.$with("gone").as(tx.db.delete(traceTotals).where(which).returning()))
    .insert(traceTotals)
    .select(sql`select ${values} from gone as ${traceTotals} group by ${keys} having sum(${count}) <> 0`);
}

/** The days whose midnights can fall in a day of UTC. */
const around = (day: string) => [day, addDays(day, 1)];

/** Each has a grain of its own, whose rows stay few however many traces a day has. */
const APART = { personId: traces.personId, projectId: traces.projectId, model: traceSpend.model, tags: traces.tags };

const grainOfGroup = sql`case when grouping(${commas(Object.values(APART))}) = 0 then 'all' ${sql.join(
  Object.entries(APART).map(([grain, column]) => sql` when grouping(${column}) = 0 then ${grain}`),
)} end`;

/** Sums a day of UTC again from its buckets, in rows for each side of the workspace's midnight. */
function foldDay(tx: Scope, day: string | null, timeZone: string) {
  const span = day && spanOf({ from: day, to: day });
  const isOfDay = ({ workspaceId, at }: typeof spendTotals | typeof traceSpend) =>
    and(
      eq(workspaceId, tx.workspaceId),
      span ? and(gte(at, new Date(span.from)), lt(at, new Date(span.until))) : isNull(at),
    );
  // Naming the grains lets the index find the day.
  const isOld = and(inArray(spendTotals.grain, spendTotals.grain.enumValues), isOfDay(spendTotals));
  const { at, traceId } = traceSpend;
  const { held, isTheirs, covers } = seatsOf(tx, traces);
  const isOnSeat = covers(sql`local.day`);
  const { values, keys } = grouping(spendTotals, [traceSpend, traces], {
    ...{ ...APART, grain: grainOfGroup, isOnSeat, seatsDigest: seatsDigest(tx, timeZone) },
    ...{ at: sql`min(${at})`, lastAt: sql`max(${at})`, count: sql`count(*)` },
  });
  const apart = commas(Object.values(APART));
  return tx.db
    .with(tx.db.$with("gone").as(tx.db.delete(spendTotals).where(isOld)))
    .insert(spendTotals)
    .select(
      sql`select ${values} from ${traceSpend} join ${traces} on ${traces.id} = ${traceId} left join ${held} on ${isTheirs},
          lateral (select ${dayAmong(at, day ? around(day) : [], timeZone)} as day) as local
        where ${isOfDay(traceSpend)} group by ${keys}, local.day, ${isOnSeat}, grouping sets ((${apart}), ${apart})`,
    );
}

/** The days of UTC that have changed, or were folded for other seats or another time zone. The latest is first. */
async function daysToFold(scope: Scope, timeZone: string): Promise<(string | null)[]> {
  const daysWhere = async (which?: SQL) => {
    const day = sql<string | null>`to_char(${spendTotals.at} at time zone 'UTC', 'YYYY-MM-DD')`;
    const rows = await own(scope, spendTotals).select({ day }, which).groupBy(sql`1`).orderBy(sql`1 desc`);
    return rows.map(({ day }) => day);
  };
  // A day's grains are folded together, so one speaks for all.
  const isFolded = eq(spendTotals.grain, "model");
  const days = [...new Set((await daysWhere(isFolded)).flatMap((day) => (day ? around(day) : [])))].sort();
  const isOutdated = or(straddles(days, timeZone), hasOtherSeats(scope, timeZone));
  return daysWhere(or(eq(spendTotals.grain, "change"), and(isFolded, isOutdated)));
}

/** Makes the totals quick to read, and changes no sum. Each day commits by itself, so it can stop anywhere. */
export const foldTotals = defineService({
  role: "member",
  input: z.object({ signal: z.instanceof(AbortSignal).optional() }),
  async run(context, { signal }) {
    const timeZone = await timeZoneOf(context);
    await inFoldersTurn(context, foldTraces);
    for (const day of await daysToFold(context, timeZone)) {
      signal?.throwIfAborted();
      await inFoldersTurn(context, (tx) => foldDay(tx, day, timeZone));
    }
  },
});

export const hasTotals = or(
  ...[traceTotals, spendTotals].map(
    (table) => sql`exists (select from ${table} where workspace_id = ${workspaces.id})`,
  ),
);
