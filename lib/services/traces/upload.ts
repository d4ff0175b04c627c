import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { sourceFiles, traceLogs, traces, trialResults } from "@/db/schema/traces";
import type { ImportedFile, ImportedResult, StoredTrace } from "@/lib/jobs/import-upload";
import { found } from "../error";
import { loadPriceSettings, workspacePricing } from "../prices/pricing";
import { defineService } from "../service";
import { withPieces } from "./pieces";
import { inTurn, settle, type Turn, withRelatives } from "./settle";
import { storeLog } from "./store-log";

export interface UploadedTrace {
  id: string;
  versionId: string;
  calls: number;
  costUsd: number | null;
  warnings: string[];
}

/** A file of several logs has the first of these that any of them has. */
const STATUSES = ["imported", "updated", "duplicate"] as const;

/**
 * What became of one file. An archive gives one of these for each file in it. The files of one session name the same
 * trace, and a Harbor result whose trajectory is still to come names none.
 */
export type FileResult =
  | { name: string; status: (typeof STATUSES)[number]; traces: UploadedTrace[] }
  | { name: string; status: "skipped" | "failed"; error: string };

export const uploadFile = defineService({
  role: "member",
  input: z.object({
    name: z.string().min(1).max(1_000),
    bytes: z.custom<Uint8Array>((value) => value instanceof Uint8Array),
    generated: z.boolean().default(false),
  }),
  async run(context, { name, bytes, generated }): Promise<FileResult[]> {
    const { revision: priceRevision } = await loadPriceSettings(context.db, context.workspaceId);
    const pricing = await workspacePricing(context.db, context.workspaceId);
    const results: FileResult[] = [];
    for (const file of await context.threads.run("importUpload", { name, bytes, pricing })) {
      if ("error" in file) results.push(file);
      else if ("trial" in file) results.push(await inTurn(context, (turn) => storeResult(turn, file)));
      else {
        const store = (kept: ImportedFile) =>
          inTurn(context, (turn) => storeFile(turn, kept, { generated, priceRevision }));
        results.push(await withPieces(context, file, store));
      }
    }
    return results;
  },
});

async function storeFile(
  turn: Turn,
  { logs, ...file }: ImportedFile,
  { generated, priceRevision }: { generated: boolean; priceRevision: number },
): Promise<FileResult> {
  let fileId: string | undefined;
  const saveFile = async () => (fileId ??= await insertFile(turn, file));
  const stored: Awaited<ReturnType<typeof storeLog>>[] = [];
  const alone = new Map<string, StoredTrace>();
  for (const log of logs) {
    const result = await storeLog(turn, { ...log, generated: generated || log.generated }, saveFile);
    stored.push(result);
    // If a price changed while the file was being read, the log is priced again.
    if (result.logId && priceRevision === turn.priceRevision) alone.set(result.logId, log);
  }
  const ids = [...new Set(stored.map(({ traceId }) => traceId))];
  await settle(turn, await withRelatives(turn, ids), alone);
  const status = STATUSES.find((status) => stored.some((result) => result.status === status)) ?? "duplicate";
  return { name: file.name, status, traces: await describe(turn, ids) };
}

async function insertFile({ db, workspaceId }: Turn, file: Omit<ImportedFile, "logs">): Promise<string> {
  const rows = await db
    .insert(sourceFiles)
    .values({ ...file, workspaceId })
    .onConflictDoUpdate({ target: [sourceFiles.workspaceId, sourceFiles.sha256], set: { name: file.name } })
    .returning({ id: sourceFiles.id });
  return found(rows, "file").id;
}

async function storeResult(turn: Turn, { name, trial }: ImportedResult): Promise<FileResult> {
  const { db, workspaceId } = turn;
  const [known] = await db
    .select()
    .from(trialResults)
    .where(and(eq(trialResults.workspaceId, workspaceId), eq(trialResults.key, trial.key)));
  await db
    .insert(trialResults)
    .values({ ...trial, workspaceId })
    .onConflictDoUpdate({ target: [trialResults.workspaceId, trialResults.key], set: trial });
  const logs = await db
    .selectDistinct({ traceId: traceLogs.traceId })
    .from(traceLogs)
    .where(and(eq(traceLogs.workspaceId, workspaceId), eq(traceLogs.trialKey, trial.key)));
  const ids = logs.map(({ traceId }) => traceId);
  await settle(turn, ids);
  const isKnown = known?.taskId === trial.taskId && known.outcome === trial.outcome;
  return { name, status: isKnown ? "duplicate" : "updated", traces: await describe(turn, ids) };
}

async function describe({ db }: Turn, ids: string[]): Promise<UploadedTrace[]> {
  const { id, versionId, calls, costUsd, warnings } = traces;
  const rows = await db.select({ id, versionId, calls, costUsd, warnings }).from(traces).where(inArray(id, ids));
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.flatMap((traceId) => byId.get(traceId) ?? []);
}
