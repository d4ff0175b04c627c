import { randomUUID } from "node:crypto";
import { and, eq, notExists, sql } from "drizzle-orm";
import { storableJson } from "@/db/columns";
import { sourceFiles, traceCalls, traceLogs, traces } from "@/db/schema/traces";
import type { ImportedFile } from "@/lib/jobs/import-upload";
import { place } from "@/lib/trace/place";
import type { Turn } from "./settle";

type ImportedLog = ImportedFile["logs"][number];

async function tracesOfFamily({ db, workspaceId }: Turn, family: string) {
  const { id, traceId, fileId, member, marks, weight, tagNames, trialKey } = traceLogs;
  const logs = await db
    .select({ id, traceId, fileId, member, marks, weight, tagNames, trialKey })
    .from(traceLogs)
    .innerJoin(traces, eq(traces.id, traceId))
    .where(and(eq(traceLogs.workspaceId, workspaceId), eq(traceLogs.family, family)))
    .orderBy(traces.createdAt, traces.id);
  return [...new Set(logs.map((log) => log.traceId))].map((trace) => logs.filter((log) => log.traceId === trace));
}

/** Puts a log where it belongs. Its trace is out of date until it is settled. */
export async function storeLog(turn: Turn, log: ImportedLog, saveFile: () => Promise<string>) {
  const { db, workspaceId, actor } = turn;
  const { row, content, outline, generated } = log;
  const placement = place(await tracesOfFamily(turn, outline.family), outline);
  const traceId = placement.kind === "new" ? randomUUID() : placement.log.traceId;
  if (placement.kind === "duplicate") {
    const { id, trialKey } = placement.log;
    if (log.trialKey && !trialKey)
      await db.update(traceLogs).set({ trialKey: log.trialKey }).where(eq(traceLogs.id, id));
    return { status: "duplicate" as const, traceId, logId: null };
  }

  const earlier = placement.kind === "replaces" ? placement.log : null;
  if (placement.kind === "new") {
    const ids = { id: traceId, versionId: randomUUID(), workspaceId, uploadedBy: actor.userId };
    await db.insert(traces).values({ ...row, ...ids, generated });
  } else {
    const newTags = Object.entries(row.tags).filter(([name]) => !earlier?.tagNames.includes(name));
    const tags = sql`${storableJson(Object.fromEntries(newTags))}::text::jsonb || ${traces.tags}`;
    await db.update(traces).set({ tags }).where(eq(traces.id, traceId));
  }

  const logId = randomUUID();
  await db.insert(traceLogs).values({
    ...{ ...outline, id: logId, workspaceId, traceId, content },
    fileId: await saveFile(),
    trialKey: log.trialKey ?? earlier?.trialKey,
    tagNames: Object.keys(row.tags),
    secretsMasked: row.secretsMasked,
  });
  await db
    .insert(traceCalls)
    .select(sql`select ${workspaceId}::text, ${traceId}::uuid, jsonb_array_elements_text(${traceLogs.callKeys})
      from ${traceLogs} where ${eq(traceLogs.id, logId)}`)
    .onConflictDoNothing();
  if (earlier) await dropLog(turn, earlier);
  return { status: placement.kind === "new" ? ("imported" as const) : ("updated" as const), traceId, logId };
}

async function dropLog({ db }: Turn, { id, fileId }: { id: string; fileId: string | null }): Promise<void> {
  await db.delete(traceLogs).where(eq(traceLogs.id, id));
  if (fileId === null) return;
  const readers = db.select({ id: traceLogs.id }).from(traceLogs).where(eq(traceLogs.fileId, fileId));
  await db.delete(sourceFiles).where(and(eq(sourceFiles.id, fileId), notExists(readers)));
}
