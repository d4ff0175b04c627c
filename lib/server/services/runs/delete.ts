import { eq, inArray } from "drizzle-orm";
import { reports } from "@/db/schema/reports";
import { runEpisodes } from "@/db/schema/runs";
import { traces } from "@/db/schema/traces";
import { own } from "../own";
import { loadReport } from "../report-store/rows";
import type { Context } from "../service";
import { dropTaskFiles } from "./task-files";

/** The traces of a run's episodes and its task file go with it. */
export async function deleteEpisodes(context: Context, id: string): Promise<void> {
  const { db } = context;
  const traceIds = db.select({ id: runEpisodes.traceId }).from(runEpisodes).where(eq(runEpisodes.runId, id));
  await db.delete(traces).where(inArray(traces.id, traceIds));
  // A file is kept while a run is playing it, or may go on with it.
  await own(context, reports).update(id, { status: "cancelled", result: {} });
  await dropTaskFiles(context, (await loadReport(context, "run", id)).input.taskFileId);
}
