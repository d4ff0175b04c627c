import { and, eq, getTableColumns, gt, gte } from "drizzle-orm";
import { runEpisodes as episodes, runSteps as steps } from "@/db/schema/runs";
import { armsOf } from "@/lib/engine/lab/plan";
import { readSlice, sliceInput } from "../keyset";
import { own } from "../own";
import { type Context, defineService } from "../service";
import { loadRun } from "./rows";

const KEY = [steps.arm, steps.seed, steps.step];

export type EpisodeStep = NonNullable<Awaited<ReturnType<typeof stepOfCall>>>;

/** The step of a run to which a call of the agent belongs, as its export has it. Null unless the trace is an episode. */
export async function stepOfCall(context: Context, traceId: string, call: number) {
  const episode = await own(context, episodes).find(eq(episodes.traceId, traceId));
  if (!episode) return null;
  const isOfIt = and(eq(steps.runId, episode.runId), eq(steps.arm, episode.arm), eq(steps.seed, episode.seed));
  const [step] = await own(context, steps)
    .select(getTableColumns(steps), isOfIt, gt(steps.agentCalls, 0), gte(steps.call, call))
    .orderBy(steps.step)
    .limit(1);
  return step ? { ...step, attempt: step.agentCalls - (step.call - call) } : null;
}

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
