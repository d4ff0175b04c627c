import { randomUUID } from "node:crypto";
import { and, eq, isNull, not, notExists, type SQL, sql } from "drizzle-orm";
import { storableJson } from "@/db/columns";
import { sourceFiles, traceCalls, traceLogs, traces } from "@/db/schema/traces";
import { groupBy } from "@/lib/engine/lists";
import { place } from "@/lib/engine/trace/place";
import type { ImportedFile } from "@/lib/server/tasks/import-upload";
import { own } from "../own";
import type { Sender } from "../people/identify";
import type { Turn } from "../prices/change";
import { assignProject } from "../projects/assign";

type ImportedLog = ImportedFile["logs"][number];

export async function tracesOfFamily({ db, workspaceId }: Turn, family: string, only?: SQL) {
  const { id, traceId, fileId, member, marks, weight, tagNames, trialKey } = traceLogs;
  const logs = await db
    .select({ id, traceId, fileId, member, marks, weight, tagNames, trialKey })
    .from(traceLogs)
    .innerJoin(traces, eq(traces.id, traceId))
    .where(and(eq(traceLogs.workspaceId, workspaceId), eq(traceLogs.family, family), only))
    .orderBy(traces.createdAt, traces.id);
  return [...groupBy(logs, (log) => log.traceId).values()];
}

/** A later copy says only what no earlier one did, so that two machines that hold a log do not take turns owning it. */
async function claim(turn: Turn, traceId: string, { sentPersonId, isPersonStated, sentRepository, machine }: Sender) {
  const fill = (isOpen: SQL, values: Partial<Sender>) =>
    own(turn, traces).update(and(eq(traces.id, traceId), isOpen), values);
  if (isPersonStated) await fill(not(traces.isPersonStated), { sentPersonId, isPersonStated });
  if (machine) await fill(isNull(traces.machine), { machine });
  const isPlaced = sentRepository && (await fill(isNull(traces.sentRepository), { sentRepository })).length > 0;
  if (isPlaced) await assignProject(turn, traceId);
}

/** Puts a log where it belongs. Its trace is out of date until it is settled. */
export async function storeLog(turn: Turn, log: ImportedLog, sender: Sender, saveFile: () => Promise<string | null>) {
  const { db, workspaceId } = turn;
  const { row, outline, generated } = log;
  const placement = place(await tracesOfFamily(turn, outline.family), outline);
  const traceId = placement.kind === "new" ? randomUUID() : placement.log.traceId;
  if (placement.kind !== "new") await claim(turn, traceId, sender);
  if (placement.kind === "duplicate") {
    const { id, trialKey } = placement.log;
    if (log.trialKey && !trialKey)
      await db.update(traceLogs).set({ trialKey: log.trialKey }).where(eq(traceLogs.id, id));
    return { status: "duplicate" as const, traceId, logId: null };
  }

  const earlier = placement.kind === "replaces" ? placement.log : null;
  if (placement.kind === "new") {
    const ids = { id: traceId, versionId: randomUUID(), workspaceId };
    const { buckets: _, ...columns } = row;
    await db.insert(traces).values({ ...columns, ...ids, ...sender, generated });
  } else await addTags(turn, traceId, row.tags, earlier?.tagNames ?? []);

  const trialKey = log.trialKey ?? earlier?.trialKey ?? null;
  const logId = await insertLog(turn, log, { traceId, fileId: await saveFile(), trialKey });
  await indexCalls(turn, eq(traceLogs.id, logId));
  if (earlier) await dropLog(turn, earlier);
  return { status: placement.kind === "new" ? ("imported" as const) : ("updated" as const), traceId, logId };
}

/** Adds those that an earlier copy of the log did not have, so that a tag that was removed stays so. */
export async function addTags({ db }: Turn, traceId: string, logged: Record<string, string>, earlierNames: string[]) {
  const added = Object.entries(logged).filter(([name]) => !earlierNames.includes(name));
  const tags = sql`${storableJson(Object.fromEntries(added))}::text::jsonb || ${traces.tags}`;
  await db.update(traces).set({ tags }).where(eq(traces.id, traceId));
}

export async function insertLog(
  { db, workspaceId }: Turn,
  { row, content, outline }: Pick<ImportedLog, "row" | "content" | "outline">,
  links: { traceId: string; fileId: string | null; trialKey: string | null },
): Promise<string> {
  const id = randomUUID();
  const labels = { tagNames: Object.keys(row.tags), secretsMasked: row.secretsMasked };
  await db.insert(traceLogs).values({ ...outline, ...links, ...labels, id, workspaceId, content });
  return id;
}

export async function indexCalls({ db }: Turn, logs: SQL): Promise<void> {
  await db
    .insert(traceCalls)
    .select(sql`select ${traceLogs.workspaceId}, ${traceLogs.traceId}, jsonb_array_elements_text(${traceLogs.callKeys})
      from ${traceLogs} where ${logs}`)
    .onConflictDoNothing();
}

export async function dropLog(turn: Turn, { id, fileId }: { id: string; fileId: string | null }): Promise<void> {
  await turn.db.delete(traceLogs).where(eq(traceLogs.id, id));
  if (fileId !== null) await dropUnusedFile(turn, fileId);
}

export async function dropUnusedFile({ db }: Turn, fileId: string): Promise<void> {
  const readers = db.select({ id: traceLogs.id }).from(traceLogs).where(eq(traceLogs.fileId, fileId));
  await db.delete(sourceFiles).where(and(eq(sourceFiles.id, fileId), notExists(readers)));
}
