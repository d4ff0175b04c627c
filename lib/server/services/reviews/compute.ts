import { setImmediate } from "node:timers/promises";
import { eq } from "drizzle-orm";
import { decisions } from "@/db/schema/reviews";
import { describeCatalogue } from "@/lib/engine/billing/price-book";
import { unseal } from "@/lib/reports/passed";
import { Aggregate } from "@/lib/reports/review/aggregate";
import { daysLogged, periodBefore } from "@/lib/reports/review/period";
import { labelledPlan } from "@/lib/reports/review/plan";
import type { StoredReport } from "@/lib/reports/review/report";
import { scopeOf } from "@/lib/reports/review/tally-trace";
import { batchesOf } from "@/lib/server/batches";
import { own } from "../own";
import { computePlan, mostTracesIn, surveyAhead } from "../plans/compute";
import { workspacePricing } from "../prices/pricing";
import { finishReport, isCurrent, type ReportJob } from "../report-store/lifecycle";
import { loadReport } from "../report-store/rows";
import { atLeast, markShares } from "../report-store/shares";
import type { Context } from "../service";
import { keptOrMade, loosened } from "../traces/kept";
import { countUnread } from "../traces/unread";
import { cashOf } from "./cash";
import { loadLabels } from "./labels";
import { loggedSpan } from "./options";
import { matches, tracesAround } from "./traces";

/** Of the progress: adding up the spend, and that with the plan's first pass. */
const [TALLIED, SURVEYED] = [0.1, 0.8];

const isInShare = (id: string, { share, shares }: ReportJob) => Number.parseInt(id.slice(-6), 16) % shares === share;

/**
 * Works out the report with its plan, and stores both at once. It depends on no other report. Where the work is cut into
 * shares, each works out and keeps its own traces' results, and the last to end adds them all up.
 */
export async function computeReview(context: Context, job: ReportJob): Promise<void> {
  const signal = job.stop;
  const review = await loadReport(context, "review", job.id);
  const { filter, period, tagKey } = review.input;
  const { generated } = review.state;
  const pricing = await workspacePricing(context);
  const bothPeriods = { ...period, from: periodBefore(period).from };
  const listed = await tracesAround(context, matches(context, generated, filter), bothPeriods);
  const scope = scopeOf(period, filter.model);
  const terms = { signal, request: { scenario: {}, pricing }, within: { ...scope.span, model: filter.model } };
  const mostTraces = mostTracesIn(context.threads);
  let progress = 0;
  job.watch(() => ({ size: listed.length, progress: atLeast(progress) }));

  async function addUp(some: typeof listed, onDone?: () => void) {
    const tallies = await keptOrMade(context, {
      ...{ task: "tallyPacked" as const, listed: some, pricing, signal, onDone },
      termsOf: (trace) => ({ ...scope, span: loosened(scope.span, trace), before: loosened(scope.before, trace) }),
    });
    const aggregate = new Aggregate();
    for (const batch of batchesOf(tallies, 100)) {
      for (const [trace, tally] of batch) aggregate.add(trace, unseal(tally));
      await setImmediate();
    }
    return { aggregate, size: tallies.length };
  }

  if (job.shares > 1) {
    const { costs } = (await addUp(listed.filter(({ id }) => isInShare(id, job)))).aggregate;
    progress = (SURVEYED * job.share) / job.shares;
    const onDone = () => (progress += SURVEYED / job.shares / costs.length);
    const inPeriod = listed.filter(({ endedAt }) => Number(endedAt) >= scope.span.from);
    // Past its limit, the plan's sample is known only at the end.
    if (inPeriod.length <= mostTraces) await surveyAhead(context, terms, costs, onDone);
    const left = await markShares(context, isCurrent(context, job), { [job.share]: "left" });
    if (Object.keys(left ?? {}).length < job.shares) return;
  }

  progress = 0;
  const { aggregate, size } = await addUp(listed, () => (progress += TALLIED / listed.length));
  const traces = aggregate.costs.map((trace) => ({ ...trace, name: "" }));
  const days = daysLogged(period, await loggedSpan(context, generated));
  const onProgress = (share: number) => (progress = TALLIED + (1 - TALLIED) * share);
  const found = traces.length > 0 && (await computePlan(context, { ...terms, traces, days, mostTraces, onProgress }));

  const labels = await loadLabels(context);
  const report: StoredReport = {
    version: 1,
    generated,
    ...aggregate.figures(period, labels, tagKey),
    unread: generated ? undefined : await countUnread(context),
    filters: labels.filters(filter),
    cash: await cashOf(context, period, { ...filter, generated }),
    prices: {
      discount: pricing.discount,
      overrides: Object.keys(pricing.overrides).length,
      catalogue: describeCatalogue(pricing),
    },
    plan: found ? labelledPlan(found.plan, labels) : null,
    groups: [],
    followUps: [],
  };
  const decided = await own(context, decisions).select(
    { agent: decisions.agent, project: decisions.project },
    eq(decisions.reviewId, job.id),
  );
  const projects = Object.fromEntries(decided.map((group) => [group.project, labels.group(group).project]));
  const { names, traceIds } = labels;
  const { spendUsd, previousUsd, undercount, coverage } = report;
  const brief = { spendUsd, previousUsd, undercount, coverage };
  const sources = { names, traceIds, projects, groups: [], unpricedModels: aggregate.unpricedModels };
  await finishReport(context, job, { size, result: { report, brief, sources, advice: {} } });
}
