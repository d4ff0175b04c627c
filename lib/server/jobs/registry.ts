import { KINDS } from "@/lib/reports/registry";
import { checkAlerts, mayAlert } from "../services/alerts/check";
import { failStanding, standingRoutine, workOnStanding } from "../services/changes/work";
import { buildTrace, failBuild } from "../services/gateway/build";
import { failRebuild, rebuildTrace } from "../services/otlp/rebuild";
import { failReport, workOnReport } from "../services/reports/work";
import { hasRepeats, startDueReviews } from "../services/reviews/repeat";
import { deleteDueTaskFiles, hasTaskFiles } from "../services/runs/task-files";
import { hasCutoff } from "../services/text/due";
import { TEXT_ROUTINE } from "../services/text/rule";
import { deleteDueText } from "../services/text-deletion/sweep";
import { foldTotals, hasTotals } from "../services/totals/fold";
import { failRepricing, repriceTraces } from "../services/traces/reprice";
import { failUpgrade, upgradeWorkspace } from "../services/upgrades/run";
import { type Routine, routineJob } from "./clock";
import type { Job } from "./job";
import { jobOf } from "./job";

export const ROUTINES: Routine[] = [
  { name: TEXT_ROUTINE, everyMinutes: 10, where: hasCutoff, run: deleteDueText },
  { name: "task-files", everyMinutes: 10, where: hasTaskFiles, run: deleteDueTaskFiles },
  { name: "totals", everyMinutes: 5, where: hasTotals, run: foldTotals },
  { name: "alerts", everyMinutes: 5, where: mayAlert, run: checkAlerts },
  { name: "reviews", everyMinutes: 30, where: hasRepeats, run: startDueReviews },
  { name: "standing", everyMinutes: 15, ...standingRoutine },
];

export const JOBS: Job[] = [
  // Each kind of report has its own queue, so that a long run holds up no review.
  ...Object.values(KINDS).flatMap(({ job }) =>
    job ? { ...jobOf(job.queue, workOnReport, failReport), canSpend: job.canSpend, inTurn: job.inTurn } : [],
  ),
  jobOf("conversation", buildTrace, failBuild),
  jobOf("rebuild", rebuildTrace, failRebuild),
  // These carry no prices and no revision: whenever they run, they apply the newest.
  jobOf("reprice", repriceTraces, failRepricing),
  jobOf("upgrade", upgradeWorkspace, failUpgrade),
  jobOf("standing", workOnStanding, failStanding),
  routineJob(ROUTINES),
];
