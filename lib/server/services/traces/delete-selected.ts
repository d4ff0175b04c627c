import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import { formatCount } from "@/lib/engine/format";
import { batchesOf } from "@/lib/server/batches";
import { ServiceError } from "../error";
import { defineService } from "../service";
import { deleteTraces } from "./delete";
import { selectedIds, traceSelection } from "./select";

const BATCH = 100;

/** Deletes in batches, between which the embedded database can answer pages. */
export const deleteSelected = defineService({
  role: "member",
  input: z.object({
    selection: traceSelection,
    /** How many the user agreed to. More can have come to match a filter since they were counted. */
    atMost: z.int().optional(),
  }),
  async run(context, { selection, atMost = Infinity }) {
    const doomed = await selectedIds(context, selection);
    if (doomed.length > atMost) {
      const counts = `${formatCount(doomed.length)} traces match now, not ${formatCount(atMost)}`;
      throw new ServiceError("invalid", `Nothing was deleted, since ${counts}. Check the list first.`);
    }
    for (const ids of batchesOf(doomed, BATCH)) {
      await deleteTraces(context, { ids });
      await setImmediate();
    }
  },
});
