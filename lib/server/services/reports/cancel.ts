import { and, eq } from "drizzle-orm";
import { reports } from "@/db/schema/reports";
import { KINDS } from "@/lib/reports/registry";
import { ServiceError } from "../error";
import { changeReport, endReport } from "../report-store/lifecycle";
import { isReport, loadState, reportKey } from "../report-store/rows";
import { defineService } from "../service";
import { HOSTS } from "./hosts";

/** Its workers see it within a second. One that has already ended stays as it is, and earlier figures are kept. */
export const cancelReport = defineService({
  role: "member",
  input: reportKey,
  async run(context, key) {
    const { kind } = await loadState(context, key);
    const { lifecycle, noun } = KINDS[kind];
    if (lifecycle === "live") throw new ServiceError("invalid", `This ${noun} has no work to cancel. End it instead.`);
    const isQueued = and(isReport(context, key), eq(reports.status, "queued"));
    // One that no worker has taken would wait for its turn in the queue only to be wound up.
    if (await changeReport(context, isQueued, { status: "cancelled", finishedAt: new Date() }))
      await HOSTS[kind].conclude?.(context, key);
    else await endReport(context, key, { status: "cancelled" });
  },
});
