import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { sourceFiles, traces, traceVersions } from "@/db/schema/traces";
import { found } from "../error";
import { defineService } from "../service";

/** Deletes traces with every version, and the files that held their text. */
export const deleteTraces = defineService({
  role: "member",
  input: z.object({ ids: z.array(z.uuid()).min(1).max(1_000) }),
  run: ({ db, workspaceId }, { ids }) =>
    db.transaction(async (tx) => {
      const fileIds = tx
        .select({ id: traceVersions.fileId })
        .from(traceVersions)
        .where(and(eq(traceVersions.workspaceId, workspaceId), inArray(traceVersions.traceId, ids)));
      await tx.delete(sourceFiles).where(inArray(sourceFiles.id, fileIds));
      const deleted = await tx
        .delete(traces)
        .where(and(eq(traces.workspaceId, workspaceId), inArray(traces.id, ids)))
        .returning({ id: traces.id });
      found(deleted, "trace");
      return { deleted: deleted.length };
    }),
});
