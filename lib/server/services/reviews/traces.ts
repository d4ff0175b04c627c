import { availableParallelism } from "node:os";
import { Readable } from "node:stream";
import { and, eq, gte, isNull, lt, ne, or, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { storableJson } from "@/db/columns";
import { people } from "@/db/schema/people";
import { traces, traceVersions } from "@/db/schema/traces";
import type { Pricing } from "@/lib/engine/billing/price-book";
import { EPISODE_FORMAT } from "@/lib/engine/trace/episode";
import type { Packed } from "@/lib/reports/review/compute";
import { type Period, spanOf } from "@/lib/reports/review/period";
import type { Filter } from "@/lib/reports/review/report";
import { datedBy } from "../prices/pricing";
import type { Context } from "../service";
import { hasTags, ownedBy } from "../traces/filter";
import { contentOf } from "../traces/pieces";

const orEmpty = (id: PgColumn) => sql<string>`coalesce(${id}::text, '')`;

/** Generated and real traces never mix. A run's episodes count only when asked for, as in the list of traces. */
export function matches({ workspaceId }: Context, generated: boolean, filter: Filter) {
  const { agent, model, tag, ...owners }: Filter = JSON.parse(storableJson(filter));
  return and(
    eq(traces.workspaceId, workspaceId),
    eq(traces.generated, generated),
    agent ? eq(traces.format, agent) : ne(traces.format, EPISODE_FORMAT.id),
    model ? sql`jsonb_exists(${traces.models}, ${model})` : undefined,
    ownedBy(owners),
    hasTags(tag ? [tag] : []),
  );
}

/** The traces that may have a call in the period, and those that have no date. */
export function tracesAround({ db }: Context, matching: SQL | undefined, period: Period) {
  const { from, until } = spanOf(period);
  const overlaps = and(lt(traces.startedAt, new Date(until)), gte(traces.endedAt, new Date(from)));
  const { id, versionId, tags, models, createdAt } = traces;
  return db
    .select({
      ...{ id, versionId, tags, models, createdAt },
      agent: traces.format,
      ...{ project: orEmpty(traces.projectId), person: orEmpty(traces.personId), team: orEmpty(people.teamId) },
    })
    .from(traces)
    .leftJoin(people, eq(people.id, traces.personId))
    .where(and(matching, or(overlaps, isNull(traces.startedAt), isNull(traces.endedAt))))
    .orderBy(traces.createdAt, id);
}

/** A thread takes about as long to start as this many traces take to read. */
const TRACES_PER_THREAD = 50;

/** Reads a few traces at a time, and gives the results in order. It passes over any deleted since it was listed. */
export function readEach<Listed extends { versionId: string; createdAt: Date }, Result>(
  context: Context,
  { listed, pricing }: { listed: Listed[]; pricing: Pricing },
  read: (packed: Packed) => Promise<Result>,
): AsyncIterable<[Listed, Result]> {
  const readOne = async (trace: Listed) => {
    const packed = await contentOf(context, traceVersions, trace.versionId);
    return packed && [trace, await read({ packed, pricing: datedBy(pricing, trace) })];
  };
  const concurrency = Math.min(availableParallelism(), Math.floor(listed.length / TRACES_PER_THREAD) + 1);
  return Readable.from(listed).map(readOne, { concurrency }).filter(Boolean);
}
