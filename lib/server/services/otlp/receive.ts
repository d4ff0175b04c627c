import { eq, isNull, lt, sql } from "drizzle-orm";
import { z } from "zod";
import { liveTraces, spans } from "@/db/schema/spans";
import type { Db } from "@/db/types";
import { formatBytes } from "@/lib/engine/format";
import type { StorableSpan } from "@/lib/engine/importers/otlp/batch";
import { MAX_REQUEST_BYTES, MAX_TRACE_BYTES } from "@/lib/engine/importers/otlp/limits";
import { MEDIA_TYPES } from "@/lib/engine/importers/otlp/wire";
import { groupBy } from "@/lib/engine/lists";
import { batchesOf } from "@/lib/server/batches";
import { found, ServiceError } from "../error";
import { own } from "../own";
import { type Context, defineService } from "../service";
import { requiredKeyOf } from "../text/rule";
import { scheduleRebuild } from "./rebuild";

// Postgres takes at most 65,535 parameters in a statement, and PGlite half as many.
const ROWS_PER_INSERT = 2_000;

/** Stores the spans, or the reports of usage, of one OTLP export request. Returns a reason for each that it left out. */
export const receiveSpans = defineService({
  role: "member",
  input: z.object({
    bytes: z.custom<Uint8Array>((value) => value instanceof Uint8Array),
    mediaType: z.enum(MEDIA_TYPES),
    signal: z.enum(["traces", "logs", "metrics"]).default("traces"),
    gzipped: z.boolean().default(false),
    maxBytes: z.int().positive().default(MAX_REQUEST_BYTES),
  }),
  async run(context, request): Promise<{ rejections: string[] }> {
    const batch = await context.threads.run("readBatch", { ...request, hashKey: await requiredKeyOf(context) });
    if ("code" in batch) throw new ServiceError(batch.code, batch.message);
    await forgetUnusedSpans(context);

    const byTrace = groupBy(batch.spans, (span) => span.otelTraceId);
    const { rejections } = batch;
    // A transaction for each trace lets pages be served in between. A retry of the whole batch does no harm.
    for (const [otelTraceId, group] of byTrace) {
      const stored = await context.db.transaction((tx) => store(tx, context, otelTraceId, group));
      if (!stored) rejections.push(...group.map(() => `A trace's spans may total ${formatBytes(MAX_TRACE_BYTES)}.`));
    }
    return { rejections };
  },
});

const totalBytes = (rows: { sizeBytes: number }[]) => rows.reduce((sum, row) => sum + row.sizeBytes, 0);

/** False if the trace has no room for them. */
async function store(tx: Db, context: Context, otelTraceId: string, group: StorableSpan[]): Promise<boolean> {
  const upserted = await tx
    .insert(liveTraces)
    .values({ workspaceId: context.workspaceId, otelTraceId })
    .onConflictDoUpdate({ target: [liveTraces.workspaceId, liveTraces.otelTraceId], set: { lastSpanAt: sql`now()` } })
    .returning();
  const live = found(upserted, "trace");
  if (live.sizeBytes + totalBytes(group) > MAX_TRACE_BYTES) return false;

  const rows = group.map(({ spanId, sizeBytes, content }) => ({ liveTraceId: live.id, spanId, sizeBytes, content }));
  let newBytes = 0;
  for (const batch of batchesOf(rows, ROWS_PER_INSERT)) {
    const insert = tx.insert(spans).values(batch).onConflictDoNothing();
    newBytes += totalBytes(await insert.returning({ sizeBytes: spans.sizeBytes }));
  }
  if (newBytes === 0) return true;

  const hasCall = live.hasCall || group.some((span) => span.isCall);
  const grown = { hasCall, rebuilding: hasCall, sizeBytes: live.sizeBytes + newBytes };
  await tx.update(liveTraces).set(grown).where(eq(liveTraces.id, live.id));
  if (hasCall && !live.rebuilding) await scheduleRebuild(tx, context, live);
  return true;
}

/** Most of an app's traces never call a model, and nobody can see their spans to delete them. */
export function forgetUnusedSpans(context: Context) {
  const idle = lt(liveTraces.lastSpanAt, sql`now() - interval '1 day'`);
  return own(context, liveTraces).delete(isNull(liveTraces.traceId), eq(liveTraces.rebuilding, false), idle);
}
