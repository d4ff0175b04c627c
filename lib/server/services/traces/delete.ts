import { inArray } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { z } from "zod";
import { alerts } from "@/db/schema/alerts";
import { sourceFiles, traceLogs, traces, trialResults } from "@/db/schema/traces";
import { PATHS } from "../alert-paths";
import { found } from "../error";
import { own } from "../own";
import { inTurn } from "../prices/change";
import { defineService } from "../service";
import { dropUnusedPieces } from "./pieces";
import { settle, withRelatives } from "./settle";

/**
 * Deletes traces with every version, their alerts, and the files that held their text.
 * Their forks get back the calls they copied.
 */
export const deleteTraces = defineService({
  role: "member",
  input: z.object({ ids: z.array(z.uuid()).min(1).max(1_000) }),
  run: (context, { ids }) =>
    inTurn(context, async (turn) => {
      const relatives = (await withRelatives(turn, ids)).filter((id) => !ids.includes(id));
      const ofLogs = (column: PgColumn) => own(turn, traceLogs).select({ column }, inArray(traceLogs.traceId, ids));
      await own(turn, sourceFiles).delete(inArray(sourceFiles.id, ofLogs(traceLogs.fileId)));
      await own(turn, trialResults).delete(inArray(trialResults.key, ofLogs(traceLogs.trialKey)));
      const deleted = await own(turn, traces).delete(inArray(traces.id, ids));
      found(deleted, "trace");
      await own(turn, alerts).delete(inArray(alerts.path, ids.map(PATHS.trace)));
      await settle(turn, relatives);
      await dropUnusedPieces(turn);
      return { deleted: deleted.length };
    }),
});
