import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { traceVersions } from "@/db/schema/traces";
import { found } from "../error";
import { defineService } from "../service";
import { wholeContent } from "./pieces";

/** The packed bytes of one version. Hand them to a task, so that `unpackTrace` runs in a worker thread. */
export const loadTraceVersion = defineService({
  role: "viewer",
  input: z.object({ versionId: z.uuid() }),
  async run({ db, workspaceId }, { versionId }) {
    const rows = await db
      .select({ content: traceVersions.content })
      .from(traceVersions)
      .where(and(eq(traceVersions.workspaceId, workspaceId), eq(traceVersions.id, versionId)));
    return wholeContent(db, found(rows, "trace").content);
  },
});
