import { and, eq, inArray, lt, or, sql } from "drizzle-orm";
import { z } from "zod";
import { comparisonTraces as entries } from "@/db/schema/comparisons";
import { traces } from "@/db/schema/traces";
import { type ComparisonView, mostTellingStrategy } from "@/lib/reports/comparison/shape";
import type { Extra } from "@/lib/reports/share/extras";
import { found } from "../error";
import { loadReport, traceTitle } from "../report-store/rows";
import { type Context, defineService } from "../service";
import { querySeries } from "./series";
import { viewComparisonStep } from "./view-step";
import { queryWorstSteps } from "./worst-steps";

/** The traces are in order of cost, and a menu of more than this is of no use. */
const TRACES_LISTED = 200;
const FACTS_PER_STEP = 3;

export type Breakdown = Awaited<ReturnType<typeof getBreakdown>>;

/** Where one strategy of a finished comparison did worst, and the chart points of one trace if one is chosen. */
export const getBreakdown = defineService({
  role: "viewer",
  input: z.object({ id: z.uuid(), strategy: z.int().min(0).max(100), trace: z.int().min(0).max(1e6).optional() }),
  async run(context, { id, strategy, trace }) {
    const { db } = context;
    const stored = await loadReport(context, "comparison", id, "worst");
    const worst = found(stored.worst?.slice(strategy) ?? [], "comparison");
    const worstSteps = trace === undefined ? worst.steps : await queryWorstSteps(db, id, strategy, trace);

    const { position, traceId } = entries;
    const mentioned = [...worst.traces, ...worstSteps].map((row) => row.position).concat(trace ?? []);
    const named = await db
      .select({ position, traceId, title: traceTitle, calls: sql<number>`coalesce(${traces.calls}, 0)` })
      .from(entries)
      .leftJoin(traces, eq(traces.id, traceId))
      .where(and(eq(entries.comparisonId, id), or(lt(position, TRACES_LISTED), inArray(position, mentioned))))
      .orderBy(position);
    const at = (row: { position: number }) =>
      found(
        named.filter((entry) => entry.position === row.position),
        "trace",
      );
    return {
      traces: named.filter((entry) => entry.position < TRACES_LISTED || entry.position === trace),
      worstTraces: worst.traces.map((row) => ({ ...at(row), ...row })),
      worstSteps: worstSteps.map((row) => ({ ...row, title: at(row).title })),
      series: trace === undefined ? null : await querySeries(db, id, trace),
    };
  },
});

/** Its stored plan, and where its most telling strategy did worst, with the facts lost there if the sharer adds them. */
export async function detailToShare(context: Context, { id, report, advice }: ComparisonView, extras: Extra[]) {
  if (!report || !advice) return null;
  const strategy = mostTellingStrategy(report, advice);
  const { worstTraces, worstSteps } = await getBreakdown(context, { id, strategy });
  const steps = [];
  for (const worst of worstSteps) {
    const at = { id, strategy, trace: worst.position, thread: worst.thread, step: worst.step + 1 };
    const seen = extras.includes("facts") && worst.missed > 0 ? await viewComparisonStep(context, at) : null;
    const lost = seen?.view?.facts.lost.flatMap(({ text }) => text ?? []);
    steps.push({ ...worst, lostFacts: lost?.slice(0, FACTS_PER_STEP) });
  }
  const { plan } = await loadReport(context, "comparison", id, "plan");
  return { worst: { strategy, worstTraces, worstSteps: steps }, untitled: plan };
}
