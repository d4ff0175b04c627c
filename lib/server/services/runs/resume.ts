import { sql } from "drizzle-orm";
import { z } from "zod";
import { connections } from "@/db/schema/connections";
import { reports } from "@/db/schema/reports";
import { allowances } from "@/db/schema/written";
import { playersOf } from "@/lib/engine/lab/cast";
import { type Cap, describeCap } from "@/lib/engine/models/cap";
import { capFields } from "@/lib/reports/inputs";
import type { Run } from "@/lib/reports/run/shape";
import { connectionGone, leadsTo } from "../connections/rows";
import { ServiceError } from "../error";
import { own } from "../own";
import { enqueueReport } from "../report-store/lifecycle";
import { foundReport, isReport } from "../report-store/rows";
import { atomically, defineService } from "../service";
import { loadRun } from "./rows";
import { dropUnfinished } from "./unfinished";

const UNITS = ["maxUsd", "maxTokens"] as const;

function whyNot({ report, unfinished, status }: Run): string {
  if (!report) return "This run is still under way.";
  if (unfinished) return "Its tasks are no longer kept. Start a new run.";
  return status === "done" ? "This run has nothing left to play." : "This run kept no replies. Start a new run.";
}

/** The run's cap with the changes asked for. It is of the same units, since its models are the same. */
function newCap({ plan, shortfall }: Run, asked: Cap): Cap {
  const cap: Cap = {};
  for (const unit of UNITS) {
    const max = plan[unit] && (asked[unit] ?? plan[unit]);
    if (!max) continue;
    if (shortfall && max < shortfall.least[unit]) {
      const [given, suggested] = [max, shortfall.suggested[unit]].map((value) => describeCap({ [unit]: value }));
      throw new ServiceError(
        "invalid",
        `A cap of ${given} has no room for the next call. It includes what has been spent, and ${suggested} should see the run to its end.`,
      );
    }
    cap[unit] = max;
  }
  return cap;
}

/** Plays what a run left undone, at the prices that it began with. No reply that it has is paid for again. */
export const resumeRun = defineService({
  role: "member",
  input: z.object({ id: z.uuid(), ...capFields }),
  run: (context, { id, ...asked }) =>
    atomically(context, async (tx) => {
      const key = { id, kind: "run" } as const;
      // The lock lets only one of two people who ask at once through.
      const locked = tx.db.select({ revision: reports.revision }).from(reports).where(isReport(tx, key)).for("update");
      const revision = foundReport(await locked, key).revision + 1;
      const run = await loadRun(tx, id);
      if (!run.canResume) throw new ServiceError("invalid", whyNot(run));
      for (const { connection } of playersOf(run.cast))
        if (connection && !leadsTo(await own(tx, connections).find(connection.id), connection))
          throw new ServiceError("invalid", `${connectionGone(connection).message} Start a new run.`);
      const cap = newCap(run, asked);

      await dropUnfinished(tx, run);
      await own(tx, allowances).update(id, { ...cap, retries: {} });
      await own(tx, reports).update(id, {
        ...{ status: "queued", reason: null, revision, result: {}, finishedAt: null, computedAt: null },
        input: sql`jsonb_set(${reports.input}, '{plan}', (${reports.input} -> 'plan') || ${JSON.stringify(cap)}::text::jsonb)`,
      });
      await enqueueReport(tx, "run", { id, revision, size: run.episodeCount });
    }),
});
