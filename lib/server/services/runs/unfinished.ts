import { and, desc, eq, inArray, notExists, or, sql } from "drizzle-orm";
import { runEpisodes, runSteps, runTrials } from "@/db/schema/runs";
import { traces } from "@/db/schema/traces";
import { repliesOf } from "@/lib/engine/lab/conduct";
import type { EpisodeKey } from "@/lib/engine/lab/plan";
import { sumOf } from "@/lib/engine/stats/basics";
import type { Run, Unfinished } from "@/lib/reports/run/shape";
import { own } from "../own";
import type { Context } from "../service";
import { dropTexts } from "../written/store";
import { playedOf } from "./rows";

type Which = Pick<Run, "id" | "kind">;

/** The stored episodes or histories that a run plays again if it goes on, and what the provider said to each. */
function unfinishedOf({ db }: Context, { id, kind }: Which) {
  if (kind === "paired") {
    const { runId, trial } = runTrials;
    const where = and(eq(runId, id), sql`${trial} #>> '{leftOut,reason}' = 'call-failed'`);
    return { where, error: sql<string | null>`${trial} #>> '{leftOut,detail}'` };
  }
  const { runId, arm, seed, status, error } = runEpisodes;
  const isItsStep = and(eq(runSteps.runId, runId), eq(runSteps.arm, arm), eq(runSteps.seed, seed));
  // A refusal later in an episode may be the strategy's doing, and is a result.
  const gotNoReply = notExists(db.select({ step: runSteps.step }).from(runSteps).where(isItsStep));
  const where = and(eq(runId, id), or(inArray(status, ["stopped", "provider-failed"]), gotNoReply));
  return { where, error: sql<string | null>`${error}` };
}

/** Call it in the transaction that stores an episode or a history. A whole one has no more use for its replies. */
export async function dropSpentReplies(context: Context, run: Which, key: EpisodeKey): Promise<void> {
  const played = playedOf(run);
  const isIt = and(eq(played.arm, key.arm), eq(played.seed, key.seed));
  if ((await own(context, played).count(unfinishedOf(context, run).where, isIt)) === 0)
    await dropTexts(context.db, run.id, `${run.id} ${repliesOf(key)}`);
}

/** Null if a run has played all that it planned. */
export async function findUnfinished(context: Context, run: Run): Promise<Unfinished | null> {
  const { where, error } = unfinishedOf(context, run);
  const count = sql<number>`count(*)::int`;
  const rows = await context.db
    .select({ error, count })
    .from(playedOf(run))
    .where(where)
    .groupBy(error)
    .orderBy(desc(count));
  const total = run.episodeCount - run.episodesDone + sumOf(rows, (row) => row.count);
  const failures = rows.filter((row) => row.error);
  const [commonest] = failures;
  const failed = commonest?.error ? { count: sumOf(failures, (row) => row.count), error: commonest.error } : null;
  return total > 0 ? { count: total, failed } : null;
}

/** They are played again from their kept replies, and get new traces. */
export async function dropUnfinished(context: Context, run: Which): Promise<void> {
  const { where } = unfinishedOf(context, run);
  if (run.kind === "episodes")
    await own(context, traces).delete(
      inArray(traces.id, own(context, runEpisodes).select({ id: runEpisodes.traceId }, where)),
    );
  await own(context, playedOf(run)).delete(where);
}
