import { z } from "zod";
import { checkInBody, machineBody, machineId, syncStateBody } from "@/lib/server/services/machines/bodies";
import { checkIn } from "@/lib/server/services/machines/check-in";
import { getSyncState } from "@/lib/server/services/machines/state";
import { operation } from "../operation";

export const sync = {
  state: operation({
    method: "get",
    path: "/sync",
    summary: "Get the workspace's rule on text, and what a machine has already sent",
    forUploads: true,
    query: z.object({ machine: machineId.optional() }),
    response: syncStateBody,
    run: (context, { query }) => getSyncState(context, { machineId: query.machine }),
  }),
  checkIn: operation({
    method: "post",
    path: "/sync",
    summary: "Report a machine's sync",
    forUploads: true,
    body: checkInBody,
    response: machineBody,
    run: (context, { body }) => checkIn(context, body),
  }),
};
