import { and, eq, lt, notExists, sql } from "drizzle-orm";
import { storableJson, storableText } from "@/db/columns";
import { shares } from "@/db/schema/shares";
import { traceLogs, traces, traceVersions } from "@/db/schema/traces";
import { REVISION } from "@/lib/engine/trace/revision";
import { maskLabelsOf } from "@/lib/server/tasks/masking";
import { own } from "../own";
import { inTurn, type Turn } from "../prices/change";
import { revisedPricing } from "../prices/pricing";
import { assignProject } from "../projects/assign";
import type { Context } from "../service";
import { writeFigures } from "../traces/figures";
import { wholeContent, withPieces } from "../traces/pieces";

const isOutdated = (table: typeof traceLogs | typeof traceVersions, traceId: string) =>
  and(eq(table.traceId, traceId), lt(table.revision, REVISION));

/** What the workspace's links quote from traces. */
export async function sharedQuotes(context: Context): Promise<string[]> {
  const quote = sql<string>`jsonb_path_query(${shares.snapshot}, '$.worst.worstSteps[*].lostFacts[*]') #>> '{}'`;
  return [...new Set((await own(context, shares).select({ quote })).map((row) => row.quote))];
}

async function rewordShares(context: Context, { from, to }: { from: string; to: string }): Promise<void> {
  const [before, after] = [from, to].map((text) => sql`${storableJson(text)}::text::jsonb::text`);
  const snapshot = sql`replace(${shares.snapshot}::text, ${before}, ${after})::jsonb`;
  const title = sql`replace(${shares.title}, ${storableText(from)}, ${storableText(to)})`;
  const isChanged = sql`(${snapshot} <> ${shares.snapshot} or ${title} <> ${shares.title})`;
  await own(context, shares).update(isChanged, { snapshot, title });
}

/** Masks a trace's older versions where they are. A trace without logs has no newer one, so its row is made from it. */
export async function maskVersions(context: Context, traceId: string, quotes: string[], signal: AbortSignal) {
  const { db, threads } = context;
  const due = await db.select({ id: traceVersions.id }).from(traceVersions).where(isOutdated(traceVersions, traceId));
  for (const { id } of due) {
    const isDue = and(eq(traceVersions.id, id), lt(traceVersions.revision, REVISION));
    const version = await own(context, traceVersions).find(isDue);
    const trace = version && (await own(context, traces).find(version.traceId));
    if (!trace) continue;
    const { priceRevision, pricing } = await revisedPricing(context, trace);
    const packed = await wholeContent(db, version.content);
    const input = { packed, quotes, pricing: trace.versionId === id ? pricing : null };
    const { content, row, reworded } = await threads.run("maskVersion", input, { signal });
    for (const change of reworded) await rewordShares(context, change);

    await withPieces(context, { content: content ?? version.content, logs: [] }, ({ content }) =>
      inTurn(context, async (turn) => {
        // A price has changed meanwhile, so it stays due.
        if (row && turn.priceRevision !== priceRevision) return;
        const masked = await own(turn, traceVersions).update(isDue, { content, revision: REVISION });
        if (!row || masked.length === 0) return;
        const { tags: _, secretsMasked, ...figures } = row;
        const secrets = sql`${traces.secretsMasked} + ${secretsMasked}`;
        const isCurrent = eq(traces.versionId, id);
        await writeFigures(turn, traceId, { ...figures, priceRevision, secretsMasked: secrets }, isCurrent);
        await assignProject(turn, traceId);
      }),
    );
  }
}

/** The last step for a trace: what no version holds. It is then up to date, unless it has just gained older rows. */
export async function maskLabels(turn: Turn, id: string): Promise<void> {
  const { tags, attachedTaskId } = traces;
  const [labels] = await own(turn, traces).select({ tags, attachedTaskId }, id).for("update");
  if (!labels) return;
  const older = [traceLogs, traceVersions].map((table) =>
    notExists(turn.db.select({ id: table.id }).from(table).where(isOutdated(table, id))),
  );
  await own(turn, traces).update(and(eq(traces.id, id), ...older), { ...maskLabelsOf(labels), revision: REVISION });
}
