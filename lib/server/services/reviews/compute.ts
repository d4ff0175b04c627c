import { eq } from "drizzle-orm";
import { decisions } from "@/db/schema/reviews";
import { describeCatalogue } from "@/lib/engine/billing/price-book";
import { Aggregate } from "@/lib/reports/review/aggregate";
import { daysLogged, periodBefore, spanOf } from "@/lib/reports/review/period";
import { labelledPlan } from "@/lib/reports/review/plan";
import type { StoredReport } from "@/lib/reports/review/report";
import { own } from "../own";
import { computePlan } from "../plans/compute";
import { workspacePricing } from "../prices/pricing";
import { finishReport, type ReportJob } from "../report-store/lifecycle";
import { loadReport } from "../report-store/rows";
import type { Context } from "../service";
import { readEach } from "../traces/read-each";
import { countUnread } from "../traces/unread";
import { cashOf } from "./cash";
import { loadLabels } from "./labels";
import { loggedSpan } from "./options";
import { matches, tracesAround } from "./traces";

/** The part of the progress that adding up the spend makes. The plan takes far longer. */
const TALLY_SHARE = 0.1;

/** Works out the report with its plan, and stores both at once. It depends on no other report. */
export async function computeReview(context: Context, job: ReportJob): Promise<void> {
  const { threads } = context;
  const signal = job.stop;
  const review = await loadReport(context, "review", job.id);
  const { filter, period, tagKey } = review.input;
  const { generated } = review.state;
  const pricing = await workspacePricing(context);
  const bothPeriods = { ...period, from: periodBefore(period).from };
  const listed = await tracesAround(context, matches(context, generated, filter), bothPeriods);

  const aggregate = new Aggregate();
  let [tracesDone, planned] = [0, 0];
  job.watch(() => ({
    size: listed.length,
    progress: (TALLY_SHARE * tracesDone) / (listed.length || 1) + (1 - TALLY_SHARE) * planned,
  }));
  const tallies = readEach(context, { listed, pricing }, (packed) =>
    threads.run("tallyPacked", { ...packed, period, model: filter.model }, { signal }),
  );
  for await (const [trace, tally] of tallies) {
    aggregate.add(trace, tally);
    tracesDone++;
  }

  const traces = aggregate.costs.map((trace) => ({ ...trace, name: "" }));
  const found =
    traces.length > 0 &&
    (await computePlan(context, {
      ...{ traces, signal, request: { scenario: {}, pricing } },
      within: { ...spanOf(period), model: filter.model },
      days: daysLogged(period, await loggedSpan(context, generated)),
      onProgress(share) {
        planned = share;
      },
    }));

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
  await finishReport(context, job, { size: tracesDone, result: { report, brief, sources, advice: {} } });
}
