import { and, eq, gt, isNotNull, ne, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { traceTotals } from "@/db/schema/totals";
import { traces } from "@/db/schema/traces";
import { EPISODE_FORMAT } from "@/lib/engine/trace/episode";
import { own } from "./own";
import type { Scope } from "./service";

/** How many traces or buckets some rows stand for. `count` is each row's number. */
export function countOf(count: SQLWrapper, where: SQL = sql`true`) {
  return sql<number>`coalesce(sum(${count}) filter (where ${where}), 0)::int`;
}

/** Null where nothing that is left has the figure. Rows that cancel out would otherwise give zero. */
export function knownSum(count: SQLWrapper, figure: SQLWrapper, where?: SQL) {
  const isKnown = and(isNotNull(figure), where);
  return sql<number | null>`case when ${countOf(count, isKnown)} > 0
    then (sum(${figure}) filter (where ${where ?? sql`true`}))::float8 end`;
}

export const traceCount = countOf(traceTotals.count);

export const hasTraces = gt(traceCount, 0);

/** The values of a column that some trace has, as a subquery. */
export const valuesOf = (scope: Scope, column: PgColumn, ...which: (SQL | undefined)[]) =>
  own(scope, traceTotals)
    .select({ column }, ...which)
    .groupBy(column)
    .having(hasTraces);

/** The values that a workspace's traces have, the commonest first. `value` can give several for a trace. */
export function tally(scope: Scope, value: SQLWrapper, ...which: (SQL | undefined)[]) {
  const each = own(scope, traceTotals)
    .select({ value: sql<string>`${value}`.as("value"), count: traceTotals.count }, ...which)
    .as("each");
  return scope.db
    .select({ value: each.value, traces: countOf(each.count) })
    .from(each)
    .groupBy(sql`1`)
    .having(sql`sum(${each.count}) > 0`)
    .orderBy(sql`2 desc, 1`);
}

export async function countTraces(scope: Scope, ...which: (SQL | undefined)[]): Promise<number> {
  const [row] = await own(scope, traceTotals).select({ traces: traceCount }, ...which);
  return row?.traces ?? 0;
}

/** Real traces or the sample data, without runs' episodes. */
export const isOfKind = (generated: boolean) =>
  and(eq(traceTotals.generated, generated), ne(traceTotals.format, EPISODE_FORMAT.id));

export const holdsTraces = async (scope: Scope, generated: boolean) =>
  (await countTraces(scope, isOfKind(generated))) > 0;

/** A filter for a project also takes a logged folder, which the totals do not hold. */
export async function namesFolder(scope: Scope, project?: string): Promise<boolean> {
  if (!project) return false;
  const isAlike = sql`left(${traces.project}, 200) = left(${project}, 200)`;
  const some = own(scope, traces).select({ id: traces.id }, isAlike, eq(traces.project, project));
  return (await some.limit(1)).length > 0;
}
