import { and, eq, getTableColumns, gt, gte } from "drizzle-orm";
import { runEpisodes as episodes, runSteps as steps } from "@/db/schema/runs";
import { own } from "../own";
import type { Context } from "../service";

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
