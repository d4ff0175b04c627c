import { and, eq, gt, inArray, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { comparisonTraces } from "@/db/schema/comparisons";
import { traces } from "@/db/schema/traces";
import { TYPICAL_SPREAD } from "@/lib/reports/experiment/needed";
import { own } from "../own";
import { matches } from "../reviews/traces";
import { type Context, defineService } from "../service";

/** Fewer traces than this say too little of the spread. */
const MIN_TRACES = 20;

async function spreadOf(context: Context, where?: SQL): Promise<number | null> {
  const { costUsd } = traces;
  const spread = sql<number | null>`case when count(*) >= ${MIN_TRACES} then stddev(${costUsd}) / avg(${costUsd}) end`;
  const [row] = await own(context, traces).select({ spread }, and(matches(context, false, {}), gt(costUsd, 0), where));
  return row?.spread ?? null;
}

/** How much conversations differ in cost, as the standard deviation over the mean. `reportId` holds a plan. */
export const getCostSpread = defineService({
  role: "viewer",
  input: z.object({ reportId: z.uuid().optional() }),
  async run(context, { reportId }) {
    const { traceId, comparisonId } = comparisonTraces;
    const planned = reportId && own(context, comparisonTraces).select({ traceId }, eq(comparisonId, reportId));
    const ofPlan = planned ? await spreadOf(context, inArray(traces.id, planned)) : null;
    if (ofPlan !== null) return { spread: ofPlan, from: "plan" as const };
    const spread = await spreadOf(context);
    return spread === null
      ? { spread: TYPICAL_SPREAD, from: "typical" as const }
      : { spread, from: "workspace" as const };
  },
});
