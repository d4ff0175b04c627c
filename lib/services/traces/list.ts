import { and, count, desc, eq, ne, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { z } from "zod";
import { storableText } from "@/db/columns";
import { traces } from "@/db/schema/traces";
import { EPISODE_FORMAT } from "@/lib/trace/episode";
import { defineService } from "../service";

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

export type TraceSort = keyof typeof SORTS;

const filterText = z.string().transform(storableText).catch("");

/** It comes from a URL, so a value that makes no sense falls back to its default. */
const traceQuery = z.object({
  q: filterText,
  format: filterText,
  /** As `key=value`. */
  tag: filterText,
  sort: z.enum(Object.keys(SORTS) as TraceSort[]).catch("added"),
  order: z.enum(["asc", "desc"]).catch("desc"),
  page: z.coerce.number().int().min(1).catch(1),
});

export type TraceQuery = z.output<typeof traceQuery>;
export type TraceList = Awaited<ReturnType<typeof listTraces>>;

const realSum = (column: SQLWrapper) =>
  sql<number | null>`(sum(${column}) filter (where not ${traces.generated}))::float8`;
const countWhere = (condition: SQL) => sql<number>`(count(*) filter (where ${condition}))::int`;

/** One page of the traces that match, and totals over all of them. Generated traces add to no sum. */
export const listTraces = defineService({
  role: "viewer",
  input: z.record(z.string(), z.unknown()).pipe(traceQuery),
  async run({ db, workspaceId }, query) {
    const inWorkspace = eq(traces.workspaceId, workspaceId);
    const where = and(inWorkspace, ...conditions(query));
    const [totals] = await db
      .select({
        matching: count(),
        generated: countWhere(sql`${traces.generated}`),
        unpriced: countWhere(sql`not ${traces.generated} and ${traces.costUsd} is null`),
        costUsd: realSum(traces.costUsd),
        calls: realSum(traces.calls),
        inputTokens: realSum(traces.inputTokens),
        cacheReadTokens: realSum(traces.cacheReadTokens),
        outputTokens: realSum(traces.outputTokens),
      })
      .from(traces)
      .where(where);
    if (!totals) throw new Error("An aggregate gave no row.");

    const pages = Math.max(1, Math.ceil(totals.matching / PAGE_SIZE));
    const page = Math.min(query.page, pages);
    const rows = await db
      .select()
      .from(traces)
      .where(where)
      .orderBy(sql`${SORTS[query.sort]} ${sql.raw(query.order)} nulls last`, desc(traces.id))
      .limit(PAGE_SIZE)
      .offset((page - 1) * PAGE_SIZE);
    const formats = await db.selectDistinct({ id: traces.format }).from(traces).where(inWorkspace);
    return { query: { ...query, page }, pages, rows, totals, formats: formats.map(({ id }) => id) };
  },
});

function conditions({ q, format, tag }: TraceQuery): SQL[] {
  const { title, name, project, branch, taskId, sessionId, models, tags } = traces;
  const searched = sql`lower(concat_ws(' ', ${title}, ${name}, ${project}, ${branch}, ${taskId}, ${sessionId}, ${models}, ${tags}))`;
  const all = (q.match(/\S+/g) ?? []).map((word) => sql`strpos(${searched}, lower(${word})) > 0`);
  // One run has hundreds of episodes, so they are listed only when asked for.
  all.push(format ? eq(traces.format, format) : ne(traces.format, EPISODE_FORMAT.id));
  if (tag) all.push(sql`exists (select from jsonb_each_text(${tags}) where key || '=' || value = ${tag})`);
  return all;
}
