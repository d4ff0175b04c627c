import { and, count, desc, eq, getTableColumns, gt, inArray, not, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { z } from "zod";
import { traces } from "@/db/schema/traces";
import { priceBook } from "@/lib/engine/billing/price-book";
import { found } from "../error";
import { pageInput, pageWithin } from "../keyset";
import { own } from "../own";
import { workspacePricing } from "../prices/pricing";
import { type Context, defineService } from "../service";
import { matching, traceFilter } from "./filter";
import { ownersOf } from "./owners";

const PAGE_SIZE = 50;

const SORTS = {
  added: traces.createdAt,
  started: traces.startedAt,
  title: sql`lower(coalesce(${traces.title}, ${traces.name}))`,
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

const realSum = (column: SQLWrapper) =>
  sql<number | null>`(sum(${column}) filter (where not ${traces.generated}))::float8`;
const partSum = (column: SQLWrapper) => sql<number>`coalesce(${realSum(column)}, 0)`;
const countWhere = (condition: SQL) => sql<number>`(count(*) filter (where ${condition}))::int`;

async function modelsWithoutPrice(context: Context, where: SQL | undefined): Promise<string[]> {
  const rows = await context.db
    .selectDistinct({ model: sql<string>`jsonb_array_elements_text(${traces.models})` })
    .from(traces)
    .where(and(where, gt(traces.unpricedCalls, 0), not(traces.generated)));
  const prices = priceBook(await workspacePricing(context));
  return rows.flatMap(({ model }) => (prices.ratesAt(model, null) ? [] : model)).sort();
}

/** One page of the traces that match, and totals over all of them. Generated traces add to no sum. */
export const listTraces = defineService({
  role: "viewer",
  input: z.record(z.string(), z.unknown()).pipe(traceQuery),
  async run(context, query) {
    const { db, workspaceId } = context;
    const inWorkspace = eq(traces.workspaceId, workspaceId);
    const where = matching(workspaceId, query);
    const table = own(context, traces);
    const summed = {
      matching: count(),
      generated: countWhere(sql`${traces.generated}`),
      withoutUsage: countWhere(sql`not ${traces.generated} and ${traces.inputTokens} is null`),
      unpriced: countWhere(sql`not ${traces.generated} and (${traces.costUsd} is null or ${traces.unpricedCalls} > 0)`),
      unpricedCalls: partSum(traces.unpricedCalls),
      apart: { calls: partSum(traces.apartCalls), usd: partSum(traces.apartUsd) },
      undercount: { calls: partSum(traces.undercountCalls), usd: partSum(traces.undercountUsd) },
      costUsd: realSum(traces.costUsd),
      calls: realSum(traces.calls),
      inputTokens: realSum(traces.inputTokens),
      cacheReadTokens: realSum(traces.cacheReadTokens),
      outputTokens: realSum(traces.outputTokens),
    };
    const [sums, formats, owners] = await Promise.all([
      table.select(summed, where),
      db.selectDistinct({ id: traces.format }).from(traces).where(inWorkspace),
      ownersOf(context),
    ]);
    const totals = found(sums, "trace");

    const unpricedModels = totals.unpricedCalls > 0 ? await modelsWithoutPrice(context, where) : [];
    const { page, pages, offset } = pageWithin(query.page, totals.matching, PAGE_SIZE);
    const order = [sql`${SORTS[query.sort]} ${sql.raw(query.order)} nulls last`, desc(traces.id)];
    // A late page sorts every trace, so only their ids go through the sort.
    const ids = table
      .select({ id: traces.id }, where)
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
      formats: formats.map(({ id }) => id),
    };
  },
});
