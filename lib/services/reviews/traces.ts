import { and, eq, gte, isNull, lt, ne, or, type SQL, sql } from "drizzle-orm";
import { traces, traceVersions } from "@/db/schema/traces";
import type { Pricing } from "@/lib/billing/price-book";
import type { Packed } from "@/lib/jobs/review-tasks";
import { addDays, type Period } from "@/lib/review/period";
import type { Filter } from "@/lib/review/report";
import { EPISODE_FORMAT } from "@/lib/trace/episode";
import type { Context } from "../service";
import { hasTags, personOf } from "../traces/filter";
import { wholeContent } from "../traces/pieces";

const projectOf = sql<string>`coalesce(${traces.project}, '')`;

/** Generated and real traces never mix. A run's episodes count only when asked for, as in the list of traces. */
export function matches({ workspaceId }: Context, generated: boolean, { agent, project, model, person, tag }: Filter) {
  return and(
    eq(traces.workspaceId, workspaceId),
    eq(traces.generated, generated),
    agent ? eq(traces.format, agent) : ne(traces.format, EPISODE_FORMAT.id),
    project === undefined ? undefined : eq(projectOf, project),
    model ? sql`jsonb_exists(${traces.models}, ${model})` : undefined,
    person ? eq(personOf, person) : undefined,
    hasTags(tag ? [tag] : []),
  );
}

/** The traces that may have a call in the period, and those that have no date. */
export function tracesAround({ db }: Context, matching: SQL | undefined, { from, to }: Period) {
  const overlaps = and(lt(traces.startedAt, new Date(addDays(to, 1))), gte(traces.endedAt, new Date(from)));
  const { id, versionId, tags, calls, costUsd, createdAt } = traces;
  return db
    .select({
      ...{ id, versionId, tags, calls, costUsd, createdAt },
      agent: traces.format,
      project: projectOf,
      person: sql<string>`coalesce(${personOf}, '')`,
    })
    .from(traces)
    .where(and(matching, or(overlaps, isNull(traces.startedAt), isNull(traces.endedAt))))
    .orderBy(traces.createdAt, id);
}

/** Loads one trace at a time, and passes over any that has been deleted since it was listed. */
export async function* eachPacked<Listed extends { versionId: string; createdAt: Date }>(
  { db }: Context,
  listed: Listed[],
  pricing: Pricing,
): AsyncGenerator<[Listed, Packed]> {
  for (const trace of listed) {
    const [row] = await db
      .select({ packed: traceVersions.content })
      .from(traceVersions)
      .where(eq(traceVersions.id, trace.versionId));
    if (row)
      yield [
        trace,
        { packed: await wholeContent(db, row.packed), pricing: { ...pricing, undatedAt: trace.createdAt.getTime() } },
      ];
  }
}
