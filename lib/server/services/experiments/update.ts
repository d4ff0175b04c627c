import { z } from "zod";
import { experiments } from "@/db/schema/experiments";
import { EXPERIMENT_STATUSES } from "@/lib/gateway/types";
import { acceptableLoss } from "@/lib/reports/experiment/kind";
import { own } from "../own";
import { endReport } from "../report-store/lifecycle";
import { atomically, defineService } from "../service";
import { capChange, changeCap } from "./cap";
import { noteChange } from "./history";
import { lockExperiment, refuseEnded } from "./rows";
import { keepFinalTotals } from "./totals";

export const experimentChange = z.object({
  status: z.enum(EXPERIMENT_STATUSES).optional().describe("`paused` lets conversations finish. `ended` is final."),
  ...capChange,
  acceptableLoss,
});

/** Arms never change, since their traces would no longer be comparable. */
export const updateExperiment = defineService({
  role: "member",
  input: experimentChange.extend({ id: z.uuid() }),
  run: (context, { id, status, acceptableLoss, ...cap }) =>
    atomically(context, async (tx) => {
      const experiment = await lockExperiment(tx, id);
      if (status !== "ended") refuseEnded(experiment);
      if (status ?? acceptableLoss) await own(tx, experiments).update(id, { status, acceptableLoss });
      if (status === "ended") await endReport(tx, { id }, { status: "done" });
      const changed = { ...(status !== experiment.status && { status }), acceptableLoss };
      await noteChange(tx, id, { ...changed, ...(await changeCap(tx, experiment, cap)) });
      await keepFinalTotals(tx);
    }),
});
