import { and, desc, eq, gt, isNotNull, min, sql } from "drizzle-orm";
import { conversations } from "@/db/schema/experiments";
import { chancesOf, unchangedArm } from "@/lib/gateway/stages";
import { withTest } from "@/lib/reports/arms/of-test";
import type { ArmFigures } from "@/lib/reports/arms/report";
import { testInWords } from "@/lib/reports/arms/test-words";
import { testFigures } from "@/lib/reports/experiment/figures";
import type { Replays } from "@/lib/reports/experiment/signs";
import { type Experiment, loadExperiment } from "../experiments/rows";
import { own } from "../own";
import { byId, type Context, defineService } from "../service";
import { cellsOf } from "./cells";
import { getCostSpread } from "./spread";

const DAY_MS = 86_400_000;
const PACE_DAYS = 7;
const NEWEST_REPLAYS = 500;

/** Once a variant is in use for everyone, it is measured against the control, which is unchanged. */
export function baselineOf({ arms, baseline, rollout }: Experiment): number {
  return rollout && (rollout.controlShare > 0 || rollout.arm === baseline) ? unchangedArm(arms) : baseline;
}

/** A test's first hours count as a day, since they say nothing of its nights. */
async function paceOf(context: Context, { id, status }: Experiment): Promise<number | null> {
  const { experimentId, createdAt, traceId } = conversations;
  const isOwn = and(eq(experimentId, id), isNotNull(traceId));
  const [since] = await own(context, conversations).select({ first: min(createdAt) }, isOwn);
  const isRecent = gt(createdAt, new Date(Date.now() - PACE_DAYS * DAY_MS));
  const recent = await own(context, conversations).count(isOwn, isRecent);
  if (status !== "running" || !since?.first || recent === 0) return null;
  return recent / Math.min(PACE_DAYS, Math.max(1, (Date.now() - since.first.getTime()) / DAY_MS));
}

async function replaysOf(context: Context, id: string, baseline: number): Promise<Replays[]> {
  const { experimentId, arm, signs, createdAt } = conversations;
  const replays = sql<Replays>`${signs} -> 'replays'`;
  const rows = await own(context, conversations)
    .select({ replays }, eq(experimentId, id), eq(arm, baseline), isNotNull(replays))
    .orderBy(desc(createdAt))
    .limit(NEWEST_REPLAYS);
  return rows.map((row) => row.replays);
}

/** It reads no trace, so it is quick enough for every load of a page. */
async function figuresOfTest(context: Context, experiment: Experiment, baseline = baselineOf(experiment)) {
  const { id, arms, stage, rollout, origin, acceptableLoss } = experiment;
  const chances = chancesOf(experiment);
  return testFigures({
    arms: arms.map((arm, index) => ({ ...arm, chance: chances[index] ?? 0 })),
    baseline,
    rollout: rollout && { arm: rollout.arm, isOn: stage === "everyone" },
    acceptedLoss: acceptableLoss,
    plan: origin && {
      spec: origin.spec,
      change: { low: -origin.saving.share.high, high: -origin.saving.share.low },
      saving: origin.saving.share.mid,
      factsKept: origin.retention,
    },
    cells: await cellsOf(context, experiment),
    replays: await replaysOf(context, id, baseline),
    perDay: await paceOf(context, experiment),
    prior: await getCostSpread(context, { reportId: origin?.reportId }),
  });
}

/** A report keeps the baseline that it was made with. */
export async function withLatestTest(context: Context, figures: ArmFigures, experiment: Experiment) {
  const baseline = experiment.arms.findIndex(({ name }) => name === figures.sets[0]?.name);
  return withTest(figures, await figuresOfTest(context, experiment, baseline));
}

export const getTestResult = defineService({
  role: "viewer",
  input: byId,
  run: async (context, { id }) => testInWords(await figuresOfTest(context, await loadExperiment(context, id))),
});
