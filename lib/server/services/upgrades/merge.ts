import { and, eq, inArray, notInArray, sql } from "drizzle-orm";
import { comparisonTraces } from "@/db/schema/comparisons";
import { reports } from "@/db/schema/reports";
import { liveTraces } from "@/db/schema/spans";
import { traceLogs, traces, traceVersions } from "@/db/schema/traces";
import { writtenTexts } from "@/db/schema/written";
import { own } from "../own";
import type { Turn } from "../prices/change";

/**
 * Makes one of two traces that have turned out to be one, and gives its id. The older stays, with all that referred
 * to the other and whatever it lacks of the other's labels. It is out of date until it is settled.
 */
export async function mergeTraces(turn: Turn, ...ids: [string, string]): Promise<string> {
  const { db } = turn;
  const [kept, gone] = await db.select().from(traces).where(inArray(traces.id, ids)).orderBy(traces.createdAt);
  if (!kept || !gone) throw new Error("A trace to be merged is missing.");
  const moved = { traceId: kept.id };
  await db.update(traceVersions).set({ replacedAt: sql`now()` }).where(eq(traceVersions.id, gone.versionId));
  for (const table of [traceLogs, traceVersions, comparisonTraces, liveTraces]) {
    await db.update(table).set(moved).where(eq(table.traceId, gone.id));
  }
  const held = db.select({ key: writtenTexts.key }).from(writtenTexts).where(eq(writtenTexts.traceId, kept.id));
  await own(turn, writtenTexts).update(
    and(eq(writtenTexts.traceId, gone.id), notInArray(writtenTexts.key, held)),
    moved,
  );
  const namesIt = and(eq(reports.kind, "review"), sql`strpos(${reports.result}::text, ${gone.id}) > 0`);
  const result = sql`replace(${reports.result}::text, ${gone.id}, ${kept.id})::jsonb`;
  await own(turn, reports).update(namesIt, { result });
  await own(turn, traces).update(kept.id, {
    tags: { ...gone.tags, ...kept.tags },
    givenPersonId: kept.givenPersonId ?? gone.givenPersonId,
    sentRepository: kept.sentRepository ?? gone.sentRepository,
    attachedTaskId: kept.attachedTaskId ?? gone.attachedTaskId,
    attachedOutcome: kept.attachedOutcome ?? gone.attachedOutcome,
    revision: Math.min(kept.revision, gone.revision),
  });
  await db.delete(traces).where(eq(traces.id, gone.id));
  return kept.id;
}
