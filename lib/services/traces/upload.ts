import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { takeTurn } from "@/db/advisory-lock";
import { sourceFiles, traces, traceVersions } from "@/db/schema/traces";
import type { ImportedFile } from "@/lib/jobs/import-upload";
import { found } from "../error";
import { repriceIfOutdated } from "../prices/change";
import { loadPriceSettings, workspacePricing } from "../prices/pricing";
import { type Context, defineService } from "../service";

interface UploadedTrace {
  id: string;
  versionId: string;
  calls: number;
  costUsd: number | null;
  warnings: string[];
}

/** What became of one file. An archive gives one of these for each file in it. */
export type FileResult =
  | { name: string; status: "imported" | "duplicate"; traces: UploadedTrace[] }
  | { name: string; status: "failed"; error: string };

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
      results.push(
        "error" in file ? { ...file, status: "failed" } : await store(context, file, { generated, priceRevision }),
      );
    }
    return results;
  },
});

function store(
  context: Context,
  imported: ImportedFile,
  marks: { generated: boolean; priceRevision: number },
): Promise<FileResult> {
  const { db, workspaceId, actor } = context;
  const { traces: prepared, ...file } = imported;
  return db.transaction(async (tx) => {
    await takeTurn(tx, `${workspaceId} ${file.sha256}`);
    const stored = await tx
      .select({ position: traceVersions.position, id: traceVersions.traceId, versionId: traceVersions.id })
      .from(traceVersions)
      .where(and(eq(traceVersions.workspaceId, workspaceId), eq(traceVersions.fileSha256, file.sha256)));
    const known = new Map(stored.map(({ position, ...ids }) => [position, ids]));

    let fileId: string | undefined;
    const saveFile = async () => {
      const rows = await tx
        .insert(sourceFiles)
        .values({ ...file, workspaceId })
        .onConflictDoUpdate({ target: [sourceFiles.workspaceId, sourceFiles.sha256], set: { name: file.name } })
        .returning({ id: sourceFiles.id });
      return found(rows, "file").id;
    };

    const results: UploadedTrace[] = [];
    for (const [position, { row, content }] of prepared.entries()) {
      const { id, versionId } = known.get(position) ?? { id: randomUUID(), versionId: randomUUID() };
      results.push({ id, versionId, calls: row.calls, costUsd: row.costUsd, warnings: row.warnings });
      if (known.has(position)) continue;
      fileId ??= await saveFile();
      await tx.insert(traces).values({ ...row, ...marks, id, versionId, workspaceId, uploadedBy: actor.userId });
      await tx
        .insert(traceVersions)
        .values({ id: versionId, traceId: id, workspaceId, fileId, fileSha256: file.sha256, position, content });
    }
    await repriceIfOutdated(tx, context, marks.priceRevision);
    return { name: file.name, status: fileId ? "imported" : "duplicate", traces: results };
  });
}
