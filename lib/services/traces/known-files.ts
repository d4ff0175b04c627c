import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { sourceFiles, traceLogs, traces } from "@/db/schema/traces";
import { defineService } from "../service";
import type { UploadedTrace } from "./upload";

export type KnownFiles = Record<string, UploadedTrace[]>;

/** The traces of each file that is already stored, by its SHA-256. Such a file need not be sent again. */
export const knownFiles = defineService({
  role: "member",
  input: z.object({ sha256s: z.array(z.hash("sha256")).max(100) }),
  async run({ db, workspaceId }, { sha256s }) {
    const { id, versionId, calls, costUsd, warnings } = traces;
    const rows = await db
      .selectDistinct({ sha256: sourceFiles.sha256, trace: { id, versionId, calls, costUsd, warnings } })
      .from(sourceFiles)
      .innerJoin(traceLogs, eq(traceLogs.fileId, sourceFiles.id))
      .innerJoin(traces, eq(traces.id, traceLogs.traceId))
      .where(and(eq(sourceFiles.workspaceId, workspaceId), inArray(sourceFiles.sha256, sha256s)));
    const known: KnownFiles = {};
    for (const { sha256, trace } of rows) known[sha256] = [...(known[sha256] ?? []), trace];
    return known;
  },
});
