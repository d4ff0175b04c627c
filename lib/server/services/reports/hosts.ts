import type { ArmsView } from "@/lib/reports/arms/shape";
import type { ComparisonView } from "@/lib/reports/comparison/shape";
import type { Row, Sections } from "@/lib/reports/define";
import type { ReportHeader, ReportKind } from "@/lib/reports/header";
import type { Modules } from "@/lib/reports/registry";
import type { ReviewView } from "@/lib/reports/review/shape";
import type { Run } from "@/lib/reports/run/shape";
import type { Extra } from "@/lib/reports/share/extras";
import { allSlices } from "@/lib/server/export/csv";
import { askSample } from "../action-checks/ask";
import { checkSets, computeArms } from "../arm-comparisons/compute";
import { getArmComparison, listArmTrials } from "../arm-comparisons/get";
import { savingsIn } from "../changes/savings";
import { detailToShare } from "../comparisons/breakdown";
import { getComparison } from "../comparisons/get";
import { replayShare } from "../comparisons/replay";
import { listComparisonSteps } from "../comparisons/steps";
import { refuseWhileRecording } from "../experiments/delete";
import { describeExperiment } from "../experiments/get";
import type { Attempt, ReportJob } from "../report-store/lifecycle";
import { computeReview } from "../reviews/compute";
import { getReview } from "../reviews/get";
import { concludeRun } from "../runs/conclude";
import { deleteEpisodes } from "../runs/delete";
import { getRun } from "../runs/get";
import { playRun } from "../runs/play";
import { listRunSteps } from "../runs/steps";
import { listPairs } from "../runs/trials";
import type { Context } from "../service";

type Hook = (context: Context, id: string) => Promise<unknown>;

/** The part of a kind of report that queries the database. */
interface Host {
  work?(context: Context, job: ReportJob): Promise<void>;
  /** Follows the work, however it ended. */
  conclude?(context: Context, attempt: Attempt): Promise<void>;
  /** These two run in the change's transaction, and may refuse it. */
  onRefresh?: Hook;
  onDelete?: Hook;
  /** What the row of a live report cannot say. */
  live?(context: Context, id: string): Promise<Partial<ReportHeader>>;
}

/** What a kind's sections are made from. */
interface Source<View, Detail> {
  get(context: Context, asked: { id: string; floorPercent?: number; choice?: string }): Promise<View>;
  /** Its finest rows, in batches. */
  rows(context: Context, view: View): AsyncIterable<Row[]> | Row[][];
  detail?(context: Context, view: View, extras: Extra[]): Promise<Detail>;
}

type HostOf<Kind> = Host &
  (Kind extends { sections: Sections<infer View, infer Detail> } ? Source<View, Detail> : unknown);

export const HOSTS: Record<ReportKind, Host & Partial<Source<unknown, unknown>>> = {
  comparison: {
    work: replayShare,
    get: getComparison,
    rows: (context, { id }: ComparisonView) => allSlices((cursor) => listComparisonSteps(context, { id, cursor })),
    detail: detailToShare,
  },
  run: {
    work: playRun,
    conclude: concludeRun,
    onDelete: deleteEpisodes,
    get: getRun,
    rows: (context, { id, kind }: Run) =>
      allSlices((cursor) => (kind === "paired" ? listPairs : listRunSteps)(context, { id, cursor })),
  },
  review: {
    work: computeReview,
    get: getReview,
    detail: (context, { period, filter, generated }: ReviewView) => savingsIn(context, { period, filter, generated }),
    rows: (_, { report }: ReviewView) => [report?.series.bars.map((bar) => ({ ...bar, costUsd: bar.usd })) ?? []],
  },
  "arm-comparison": {
    work: computeArms,
    onRefresh: checkSets,
    get: getArmComparison,
    async *rows(context, { id, report }: ArmsView) {
      yield (await listArmTrials(context, { id })).map((trial) => ({ ...trial, set: report?.sets[trial.set]?.name }));
    },
  },
  experiment: { live: describeExperiment, onDelete: refuseWhileRecording },
  check: { work: askSample },
} satisfies { [Kind in ReportKind]: HostOf<Modules[Kind]> };
