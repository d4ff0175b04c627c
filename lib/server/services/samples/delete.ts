import { eq, ne } from "drizzle-orm";
import { changes } from "@/db/schema/changes";
import { traces } from "@/db/schema/traces";
import { EPISODE_FORMAT } from "@/lib/engine/trace/episode";
import { own } from "../own";
import { deleteReport } from "../reports/delete";
import { defineService } from "../service";
import { deleteTraces } from "../traces/delete";
import { sampleReports } from "./find";

/** Deletes the sample traces and the sample run, and everything made from them. */
export const deleteSamples = defineService({
  role: "member",
  async run(context) {
    for (const report of await sampleReports(context)) await deleteReport(context, report);
    await own(context, changes).delete(eq(changes.generated, true));
    const isUploaded = ne(traces.format, EPISODE_FORMAT.id);
    const samples = await own(context, traces).select({ id: traces.id }, eq(traces.generated, true), isUploaded);
    if (samples.length > 0) await deleteTraces(context, { ids: samples.map(({ id }) => id) });
  },
});
