import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { runTrials } from "@/db/schema/runs";
import { pairsOf } from "@/lib/engine/lab/paired/pairs";
import type { Trial } from "@/lib/engine/lab/paired/trial";
import type { EpisodeKey } from "@/lib/engine/lab/plan";
import { pageInput, pageWithin, readSlice, sliceInput } from "../keyset";
import { own } from "../own";
import { atomically, type Context, defineService } from "../service";
import { loadRun } from "./rows";
import { dropSpentReplies } from "./unfinished";

const PAGE_SIZE = 25;
/** A history has four pairs, each with its texts. */
const HISTORIES_PER_SLICE = 100;
const KEY = [runTrials.arm, runTrials.seed];

/** Stores a history's arms. Only the first save counts. */
export function saveTrial(context: Context, runId: string, key: EpisodeKey, trial: Trial): Promise<void> {
  return atomically(context, async (tx) => {
    await own(tx, runTrials).addNew([{ runId, ...key, trial }]);
    await dropSpentReplies(tx, { id: runId, kind: "paired" }, key);
  });
}

export type TrialList = Awaited<ReturnType<typeof listTrials>>;

/** One page of the histories of one model in a paired experiment. */
export const listTrials = defineService({
  role: "viewer",
  input: z.object({ id: z.uuid(), modelIndex: z.int(), page: pageInput }),
  async run(context, { id, modelIndex, page }) {
    const { runId, arm, seed, trial } = runTrials;
    const [trials, where] = [own(context, runTrials), and(eq(runId, id), eq(arm, modelIndex))];
    const { offset, ...paging } = pageWithin(page, await trials.count(where), PAGE_SIZE);
    const rows = await trials.select({ seed, trial }, where).orderBy(seed).limit(PAGE_SIZE).offset(offset);
    return { rows, ...paging };
  },
});

/** `limit` counts histories. */
export const listPairs = defineService({
  role: "viewer",
  input: sliceInput(KEY.length),
  async run(context, { id, cursor, ...input }) {
    const { plan } = await loadRun(context, id);
    const limit = Math.min(input.limit, HISTORIES_PER_SLICE);
    const { data, nextCursor } = await readSlice(KEY, { cursor, limit }, (isAfter) =>
      context.db
        .select()
        .from(runTrials)
        .where(and(eq(runTrials.runId, id), isAfter)),
    );
    return {
      data: data.flatMap(({ arm, seed, trial }) =>
        pairsOf(trial).map((pair) => ({ model: plan.models[arm] ?? "", modelIndex: arm, seed, ...pair })),
      ),
      nextCursor,
    };
  },
});
