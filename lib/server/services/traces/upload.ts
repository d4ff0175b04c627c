import { eq } from "drizzle-orm";
import { z } from "zod";
import { givingWay } from "@/db/giving-way";
import { sourceFiles, traceLogs, trialResults } from "@/db/schema/traces";
import { sum } from "@/lib/engine/stats/basics";
import type { ImportedFile, ImportedResult, StoredTrace, UnreadFile } from "@/lib/server/tasks/import-upload";
import { found } from "../error";
import { own } from "../own";
import { type Origin, originInput, senderOf } from "../people/identify";
import type { Turn } from "../prices/change";
import { revisedPricing } from "../prices/pricing";
import { defineService, namedFile } from "../service";
import { requiredKeyOf } from "../text/rule";
import { inShortTurn, type Join } from "./joins";
import { withPieces } from "./pieces";
import { settle } from "./settle";
import { storeLog } from "./store-log";
import { noteFiles } from "./unread";
import { tracesById, type UploadedTrace } from "./uploaded";

/** A file of several logs has the first of these that any of them has. */
const STATUSES = ["imported", "updated", "duplicate"] as const;

/**
 * What became of one file. An archive gives one of these for each file in it. The files of one session name the same
 * trace, and a Harbor result whose trajectory is still to come names none.
 */
export type FileResult =
  (Pick<StoredFile, "name" | "status"> & { calls?: number; traces: UploadedTrace[] }) | UnreadFile;

/** `calls` are those that the file itself holds. */
type StoredFile = { name: string; status: (typeof STATUSES)[number]; calls: number; ids: string[] };

export const uploadFile = defineService({
  role: "member",
  input: namedFile.extend({
    generated: z.boolean().default(false),
    origin: originInput.default({}),
    /** The bytes fill a buffer that the caller will not use again, so the thread takes it without a copy. */
    isHandedOver: z.boolean().default(false),
  }),
  async run(caller, { name, bytes, generated, origin, isHandedOver }): Promise<FileResult[]> {
    const context = { ...caller, db: givingWay(caller.db) };
    const { priceRevision, pricing } = await revisedPricing(context);
    const hashKey = generated ? null : await requiredKeyOf(context);
    const results: (StoredFile | UnreadFile)[] = [];
    const options = { background: true, transferList: isHandedOver ? [bytes.buffer as ArrayBuffer] : [] };
    for (const file of await context.threads.run("importUpload", { name, bytes, pricing, hashKey }, options)) {
      if ("error" in file) results.push(file);
      else if ("trial" in file) results.push(await inShortTurn(context, (turn, join) => storeResult(turn, join, file)));
      else {
        const store = (kept: ImportedFile) =>
          inShortTurn(context, (turn, join) => storeFile(turn, join, kept, { generated, priceRevision, origin }));
        results.push(await withPieces(context, file, store));
      }
    }
    // The upload's own name comes first: an archive that was damaged before is not among its members.
    await noteFiles(context, [{ name }, ...results]);
    const ids = results.flatMap((result) => ("ids" in result ? result.ids : []));
    const byId = await tracesById(context, ids);
    return results.map((result) => {
      if ("error" in result) return result;
      const { ids, ...file } = result;
      return { ...file, traces: ids.flatMap((id) => byId.get(id) ?? []) };
    });
  },
});

async function storeFile(
  turn: Turn,
  join: Join,
  { logs, ...file }: ImportedFile,
  { generated, priceRevision, origin }: { generated: boolean; priceRevision: number; origin: Origin },
): Promise<StoredFile> {
  let fileId: string | null = null;
  async function saveFile() {
    if (file.content.length > 0) fileId ??= await insertFile(turn, file);
    return fileId;
  }
  const stored: Awaited<ReturnType<typeof storeLog>>[] = [];
  const alone = new Map<string, StoredTrace>();
  const sender = await senderOf(turn, origin);
  for (const log of logs) {
    const result = await storeLog(turn, { ...log, generated: generated || log.generated }, sender, saveFile);
    stored.push(result);
    // If a price changed while the file was being read, the log is priced again.
    if (result.logId && priceRevision === turn.priceRevision) alone.set(result.logId, log);
  }
  const ids = [...new Set(stored.map(({ traceId }) => traceId))];
  await settle(turn, ids, { alone, join, andRelatives: true });
  const status = STATUSES.find((status) => stored.some((result) => result.status === status)) ?? "duplicate";
  return { name: file.name, status, calls: sum(logs.map(({ row }) => row.calls)), ids };
}

async function insertFile({ db, workspaceId }: Turn, file: Omit<ImportedFile, "logs">): Promise<string> {
  const rows = await db
    .insert(sourceFiles)
    .values({ ...file, workspaceId })
    .onConflictDoUpdate({ target: [sourceFiles.workspaceId, sourceFiles.sha256], set: { name: file.name } })
    .returning({ id: sourceFiles.id });
  return found(rows, "file").id;
}

async function storeResult(turn: Turn, join: Join, { name, trial }: ImportedResult): Promise<StoredFile> {
  const known = await own(turn, trialResults).find(eq(trialResults.key, trial.key));
  await own(turn, trialResults).put(trial, trialResults.key);
  const logs = await own(turn, traceLogs).select({ traceId: traceLogs.traceId }, eq(traceLogs.trialKey, trial.key));
  const ids = [...new Set(logs.map(({ traceId }) => traceId))];
  await settle(turn, ids, { join });
  const isKnown = known?.taskId === trial.taskId && known.outcome === trial.outcome;
  return { name, status: isKnown ? "duplicate" : "updated", calls: 0, ids };
}
