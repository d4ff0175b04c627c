import { and, eq, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { comparisonSteps, comparisons, comparisonTraces } from "@/db/schema/comparisons";
import type { ComparisonRequest } from "@/lib/replay/compare";
import { type Context, defineService } from "../service";
import { loadTraceVersion } from "../traces/load-version";
import { concludeComparison } from "./conclude";
import { isRunning } from "./rows";

const CANCEL_CHECK_MS = 500;

/** Replays the traces of one share that have no result yet, so a second run picks up where the first one stopped. */
export const replayShare = defineService({
  role: "member",
  input: z.object({ id: z.uuid(), share: z.int(), shares: z.int(), signal: z.instanceof(AbortSignal) }),
  async run(context, { id, share, shares, signal }) {
    const { db } = context;
    const running = () => db.select({ request: comparisons.request }).from(comparisons).where(isRunning(context, id));
    const [comparison] = await running();
    if (!comparison) return;
    const pending = await db
      .select({ position: comparisonTraces.position })
      .from(comparisonTraces)
      .where(
        and(
          eq(comparisonTraces.comparisonId, id),
          isNull(comparisonTraces.result),
          sql`${comparisonTraces.position} % ${shares} = ${share}`,
        ),
      )
      .orderBy(comparisonTraces.position);

    const cancel = new AbortController();
    const check = () =>
      running().then(
        (rows) => rows.length === 0 && cancel.abort(),
        () => {},
      );
    const watch = setInterval(check, CANCEL_CHECK_MS);
    try {
      for (const { position } of pending)
        await replayOne(context, id, position, comparison.request, AbortSignal.any([signal, cancel.signal]));
      await concludeComparison(context, id);
    } catch (error) {
      if ((await running()).length > 0) throw error;
    } finally {
      clearInterval(watch);
    }
  },
});

async function replayOne(
  context: Context,
  id: string,
  position: number,
  request: ComparisonRequest,
  signal: AbortSignal,
) {
  const { db, threads, workspaceId } = context;
  const isEntry = and(eq(comparisonTraces.comparisonId, id), eq(comparisonTraces.position, position));
  const [entry] = await db.select({ versionId: comparisonTraces.versionId }).from(comparisonTraces).where(isEntry);
  if (!entry?.versionId) throw new Error("One of its traces was deleted before it had been replayed.");
  const content = await loadTraceVersion(context, { versionId: entry.versionId });
  const { result, stepBatches } = await threads.run("replayStoredTrace", { content, request }, { signal });

  await db.transaction(async (tx) => {
    const claimed = await tx
      .update(comparisonTraces)
      .set({ result })
      .where(and(isEntry, isNull(comparisonTraces.result)))
      .returning({ position: comparisonTraces.position });
    for (const batch of claimed.length > 0 ? stepBatches : []) {
      await tx.execute(sql`
        insert into ${comparisonSteps} (workspace_id, comparison_id, position, strategy, thread, step,
          input, cache_read, cache_write, output, cost_usd, writer_usd, needed, missed, assumed)
        select ${workspaceId}, ${id}, ${position}, batch.* from jsonb_to_recordset(${batch}::text::jsonb) as batch(
          strategy smallint, thread int, step int, input int, "cacheRead" int, "cacheWrite" int, output int,
          "costUsd" float8, "writerUsd" float8, needed int, missed int, assumed int)`);
    }
  });
}
