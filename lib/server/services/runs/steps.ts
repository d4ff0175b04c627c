import { and, eq, getTableColumns } from "drizzle-orm";
import { runEpisodes as episodes, runSteps as steps } from "@/db/schema/runs";
import { armsOf } from "@/lib/engine/lab/plan";
import { readSlice, sliceInput } from "../keyset";
import { defineService } from "../service";
import { loadRun } from "./rows";

const KEY = [steps.arm, steps.seed, steps.step];

export const listRunSteps = defineService({
  role: "viewer",
  input: sliceInput(KEY.length),
  async run(context, { id, ...slice }) {
    const { kind, plan } = await loadRun(context, id);
    const arms =
      kind === "paired" ? [] : armsOf(plan).map(({ model, spec }) => ({ model: plan.models[model] ?? "", spec }));
    const isItsEpisode = and(eq(episodes.runId, id), eq(episodes.arm, steps.arm), eq(episodes.seed, steps.seed));
    const { data, nextCursor } = await readSlice(KEY, slice, (isAfter) =>
      context.db
        .select({ ...getTableColumns(steps), taskId: episodes.taskId, traceId: episodes.traceId })
        .from(steps)
        .innerJoin(episodes, isItsEpisode)
        .where(and(eq(steps.runId, id), isAfter)),
    );
    return {
      data: data.map((row) => ({
        ...row,
        ...(arms[row.arm] ?? { model: "", spec: "" }),
        step: row.step + 1,
        call: row.agentCalls > 0 ? row.call + 1 : null,
        rejected: row.rejections.length,
      })),
      nextCursor,
    };
  },
});
