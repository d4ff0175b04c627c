import { randomUUID } from "node:crypto";
import { and, eq, inArray, isNull, lt, notExists, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { comparisonTraces } from "@/db/schema/comparisons";
import { traceCalls, traceLogs, traces, traceVersions, trialResults } from "@/db/schema/traces";
import { groupBy } from "@/lib/engine/lists";
import { fingerprint } from "@/lib/engine/trace/call-keys";
import { REVISION } from "@/lib/engine/trace/revision";
import { findCopies } from "@/lib/engine/trace/shared-calls";
import type { StoredTrace } from "@/lib/server/tasks/import-upload";
import { own } from "../own";
import { type Origin, senderOf } from "../people/identify";
import type { Turn } from "../prices/change";
import { assignProject } from "../projects/assign";
import type { Context } from "../service";
import { addBuckets, writeFigures } from "./figures";
import { type Join, joinParts, partsOf } from "./joins";

/** The given traces, and those that share a call with one of them. */
export async function withRelatives({ db, workspaceId }: Turn, ids: string[]): Promise<string[]> {
  const other = alias(traceCalls, "other");
  // Keys that start with "!" and "?" match each other, and not their own kind.
  const counterpart = sql`translate(${traceCalls.key}, '!?', '?!')`;
  const relatives = await db
    .selectDistinct({ id: other.traceId, workspaceId: other.workspaceId })
    .from(traceCalls)
    .innerJoin(other, eq(other.key, counterpart))
    .where(inArray(traceCalls.traceId, ids));
  // Without statistics, Postgres would start from the workspace's rows and not from the keys.
  return [...new Set([...ids, ...relatives.filter((row) => row.workspaceId === workspaceId).map(({ id }) => id)])];
}

interface Settling {
  /** By log id, the traces that logs make by themselves, which saves making them again. */
  alone?: Map<string, StoredTrace>;
  join?: Join;
  /** Also settles the traces that share a call with these. */
  andRelatives?: boolean;
}

/** Gives a new version to each of these traces whose logs, copied calls or result have changed. */
export async function settle(
  turn: Turn,
  given: string[],
  { alone, join = joinParts, andRelatives }: Settling = {},
): Promise<void> {
  const { db, workspaceId } = turn;
  const near = await withRelatives(turn, given);
  const ids = andRelatives ? near : given;
  const related = ids.length > new Set(given).size ? await withRelatives(turn, ids) : near;
  const rows = await db
    .select({
      id: traceLogs.id,
      traceId: traceLogs.traceId,
      callKeys: traceLogs.callKeys,
      seniority: traceLogs.seniority,
      revision: traceLogs.revision,
      result: { key: trialResults.key, taskId: trialResults.taskId, outcome: trialResults.outcome },
    })
    .from(traceLogs)
    .leftJoin(trialResults, and(eq(trialResults.workspaceId, workspaceId), eq(trialResults.key, traceLogs.trialKey)))
    .where(inArray(traceLogs.traceId, related))
    .orderBy(traceLogs.id);
  const logsByTrace = groupBy(rows, (row) => row.traceId);
  const copies = findCopies(logsByTrace);

  const current = await db
    .select({ id: traces.id, createdAt: traces.createdAt, recipe: traceVersions.recipe })
    .from(traces)
    .leftJoin(traceVersions, eq(traceVersions.id, traces.versionId))
    .where(inArray(traces.id, ids));
  for (const trace of current) {
    const logs = logsByTrace.get(trace.id) ?? [];
    const surroundings = { copiedKeys: copies.get(trace.id) ?? [], result: logs[0]?.result ?? null };
    const recipe = fingerprint(
      logs.map(({ id }) => id),
      surroundings,
    );
    if (recipe === trace.recipe) continue;
    const isAlone = logs.length === 1 && surroundings.copiedKeys.length === 0 && !surroundings.result;
    const ready = isAlone ? alone?.get(logs[0]?.id ?? "") : undefined;
    const revision = Math.min(REVISION, ...logs.map((log) => log.revision));
    const version = ready ?? (await join(turn, await partsOf(turn, trace, surroundings)));
    if (version) await addVersion(turn, trace.id, version, { recipe, revision });
  }
  await dropUnusedVersions(turn);
}

/** Stores a trace that has no logs, such as an episode, with its first version. */
export async function addTrace(
  context: Context,
  { row: { buckets, ...row }, content }: StoredTrace,
  marks: { generated?: boolean; priceRevision?: number },
  origin?: Origin,
): Promise<string> {
  const versionId = randomUUID();
  const { id } = await own(context, traces).add({ ...row, ...marks, ...(await senderOf(context, origin)), versionId });
  await addBuckets(context, id, buckets);
  await assignProject(context, id);
  await own(context, traceVersions).add({ id: versionId, traceId: id, content });
  return id;
}

/** The trace takes its figures, and keeps its tags, which people may have changed. */
export async function addVersion(
  turn: Turn,
  traceId: string,
  { row, content }: StoredTrace,
  made?: { recipe: string; revision: number },
) {
  const { tags: _, ...figures } = row;
  const isCurrent = and(eq(traceVersions.traceId, traceId), isNull(traceVersions.replacedAt));
  await turn.db.update(traceVersions).set({ replacedAt: sql`now()` }).where(isCurrent);
  const version = await own(turn, traceVersions).add({ traceId, content, ...made });
  await writeFigures(turn, traceId, { ...figures, versionId: version.id, priceRevision: turn.priceRevision });
  await assignProject(turn, traceId);
}

/** A live session makes many versions. Each is kept for a while, since a review or a page may be about to read it. */
export async function dropUnusedVersions(turn: Turn): Promise<void> {
  const uses = turn.db.select().from(comparisonTraces).where(eq(comparisonTraces.versionId, traceVersions.id));
  const isOld = lt(traceVersions.replacedAt, sql`now() - interval '6 hours'`);
  await own(turn, traceVersions).delete(isOld, notExists(uses));
}
