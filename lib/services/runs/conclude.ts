import { and, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { runEpisodes, runReplies, runSteps, runs } from "@/db/schema/runs";
import type { EpisodeResult } from "@/lib/runs/execute";
import { type Context, defineService } from "../service";
import { endRun, isRun } from "./rows";
import { dropTaskFiles } from "./task-files";

/** Writes the report of a run that has ended, however it ended, and drops what only playing needed. */
export async function concludeRun(context: Context, id: string): Promise<void> {
  const { db, threads } = context;
  const isUnreported = and(isRun(context, id), isNull(runs.report));
  const [run] = await db.select().from(runs).where(isUnreported);
  if (!run) return;

  const episodes: EpisodeResult[] = [];
  const { runId, arm, seed } = runEpisodes;
  // One query for each episode, so that pages are served in between.
  for (const episode of await db.select().from(runEpisodes).where(eq(runId, id)).orderBy(seed, arm)) {
    const steps = await db
      .select()
      .from(runSteps)
      .where(and(eq(runSteps.runId, id), eq(runSteps.arm, episode.arm), eq(runSteps.seed, episode.seed)))
      .orderBy(runSteps.step);
    episodes.push({ ...episode, steps });
  }
  const { plan, cast, pricing, tasks } = run;
  const report = await threads.run("reportRun", { plan, cast, pricing, tasks, episodes });
  await db.delete(runReplies).where(eq(runReplies.runId, id));
  await dropTaskFiles(context, run.taskFileId);
  await db.update(runs).set({ report }).where(isUnreported);
}

export const failRun = defineService({
  role: "member",
  input: z.object({ id: z.uuid(), message: z.string() }),
  async run(context, { id, message }) {
    await endRun(context, id, { status: "failed", error: message });
    await concludeRun(context, id);
  },
});
