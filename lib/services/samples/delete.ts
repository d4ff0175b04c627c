import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { comparisons } from "@/db/schema/comparisons";
import { traces } from "@/db/schema/traces";
import { defineService } from "../service";
import { deleteTraces } from "../traces/delete";

/** Deletes the generated traces and everything made from them. */
export const deleteSamples = defineService({
  role: "member",
  input: z.object({}),
  async run(context) {
    const { db, workspaceId } = context;
    await db.delete(comparisons).where(and(eq(comparisons.workspaceId, workspaceId), eq(comparisons.generated, true)));
    const samples = await db
      .select({ id: traces.id })
      .from(traces)
      .where(and(eq(traces.workspaceId, workspaceId), eq(traces.generated, true)));
    if (samples.length > 0) await deleteTraces(context, { ids: samples.map(({ id }) => id) });
  },
});
