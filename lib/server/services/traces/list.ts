import { and, desc, getTableColumns, gt, inArray, isNull, not, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { z } from "zod";
import { traceTotals } from "@/db/schema/totals";
import { TITLE_START, traces } from "@/db/schema/traces";
import { priceBook } from "@/lib/engine/billing/price-book";
import { found } from "../error";
import { pageInput, pageWithin } from "../keyset";
import { own } from "../own";
import { workspacePricing } from "../prices/pricing";
import { type Context, defineService } from "../service";
import { countOf, knownSum, namesFolder, tally } from "../trace-totals";
import { matching, traceFilter } from "./filter";
import { ownersOf } from "./owners";

const PAGE_SIZE = 50;

const SORTS = {
  added: traces.createdAt,
  started: traces.startedAt,
  title: TITLE_START,
  calls: traces.calls,
  input: traces.inputTokens,
  peak: traces.peakPromptTokens,
  cost: traces.costUsd,
};

type TraceSort = keyof typeof SORTS;

/** It comes from a URL, so a value that makes no sense falls back to its default. */
const traceQuery = traceFilter.extend({
  sort: z.enum(Object.keys(SORTS) as TraceSort[]).catch("added"),
  order: z.enum(["asc", "desc"]).catch("desc"),
  page: pageInput,
});

export type TraceQuery = z.output<typeof traceQuery>;
export type TraceList = Awaited<ReturnType<typeof listTraces>>;

/** The totals answer unless the filter looks at what only a trace has. */
async function sourceFor(context: Context, query: TraceQuery) {
  const { q, model, from, to, project } = query;
  const source =
    q || model || from || to || (await namesFolder(context, project))
      ? { table: traces, count: sql`1`, hasUnpricedCalls: gt(traces.unpricedCalls, 0) }
      : { table: traceTotals, count: traceTotals.count, hasUnpricedCalls: sql`${traceTotals.hasUnpricedCalls}` };
  return { ...source, where: matching(context.workspaceId, query, source.table) };
}

type Source = Awaited<ReturnType<typeof sourceFor>>;

async function totalsOf({ db }: Context, { table, count, hasUnpricedCalls, where }: Source) {
  const isReal = not(table.generated);
  const realCount = (which?: SQL) => countOf(count, and(isReal, which));
  const realSum = (column: SQLWrapper) => knownSum(count, column, isReal);
  const partSum = (column: SQLWrapper) => sql<number>`coalesce(sum(${column}) filter (where ${isReal}), 0)::float8`;
  const summed = {
    matching: countOf(count),
    generated: countOf(count, sql`${table.generated}`),
    withoutUsage: realCount(isNull(table.inputTokens)),
    unpriced: realCount(or(isNull(table.costUsd), hasUnpricedCalls)),
    unpricedCalls: partSum(table.unpricedCalls),
    apart: { calls: partSum(table.apartCalls), usd: partSum(table.apartUsd) },
    undercount: { calls: partSum(table.undercountCalls), usd: partSum(table.undercountUsd) },
    costUsd: realSum(table.costUsd),
    calls: realSum(table.calls),
    inputTokens: realSum(table.inputTokens),
    cacheReadTokens: realSum(table.cacheReadTokens),
    outputTokens: realSum(table.outputTokens),
  };
  return found(await db.select(summed).from(table).where(where), "trace");
}

async function modelsWithoutPrice(context: Context, { table, count, hasUnpricedCalls, where }: Source) {
  const rows = await context.db
    .select({ models: table.models })
    .from(table)
    .where(and(where, hasUnpricedCalls, not(table.generated)))
    .groupBy(table.models)
    .having(gt(countOf(count), 0));
  const prices = priceBook(await workspacePricing(context));
  return [...new Set(rows.flatMap(({ models }) => models))].filter((model) => !prices.ratesAt(model, null)).sort();
}

/** Where no value can be null, a plain order lets one index serve both ways. */
function orderOf({ sort, order }: TraceQuery): SQL[] {
  const nulls = sort === "added" || sort === "title" ? "" : "nulls last";
  return [sql`${SORTS[sort]} ${sql.raw(`${order} ${nulls}`)}`, desc(traces.id)];
}

/** One page of the traces that match, and totals over all of them. Generated traces add to no sum. */
export const listTraces = defineService({
  role: "viewer",
  input: z.record(z.string(), z.unknown()).pipe(traceQuery),
  async run(context, query) {
    const { db, workspaceId } = context;
    const source = await sourceFor(context, query);
    const [totals, formats, owners] = await Promise.all([
      totalsOf(context, source),
      tally(context, traceTotals.format),
      ownersOf(context),
    ]);

    const unpricedModels = totals.unpricedCalls > 0 ? await modelsWithoutPrice(context, source) : [];
    const { page, pages, offset } = pageWithin(query.page, totals.matching, PAGE_SIZE);
    const order = orderOf(query);
    // A late page sorts every trace, so only their ids go through the sort.
    const ids = own(context, traces)
      .select({ id: traces.id }, matching(workspaceId, query))
      .orderBy(...order)
      .limit(PAGE_SIZE)
      .offset(offset);
    const { searchText: _, ...columns } = getTableColumns(traces);
    const rows = await db
      .select(columns)
      .from(traces)
      .where(inArray(traces.id, ids))
      .orderBy(...order);
    return {
      query: { ...query, page },
      pages,
      rows,
      totals,
      unpricedModels,
      ...owners,
      formats: formats.map(({ value }) => value),
    };
  },
});
