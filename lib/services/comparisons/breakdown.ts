import { and, desc, eq, gt, or, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { z } from "zod";
import { comparisonTraces as entries, comparisonSteps as steps } from "@/db/schema/comparisons";
import { traces } from "@/db/schema/traces";
import type { ComparisonReport } from "@/lib/replay/compare";
import type { Outcome } from "@/lib/replay/replay-trace";
import { tallyCostUsd } from "@/lib/replay/tally";
import { ratio } from "@/lib/stats/basics";
import type { Verdict } from "@/lib/verdict/judge";
import { found } from "../error";
import { defineService } from "../service";
import { querySeries } from "./series";
import { traceTitle } from "./title";

const WORST_SHOWN = 8;
/** The traces are in order of cost, and a menu of more than this is of no use. */
const TRACES_LISTED = 200;

export type Breakdown = Awaited<ReturnType<typeof getBreakdown>>;

/** The one to examine unless the reader chooses: the verdict's, or else the first that loses a fact. */
export function mostTellingStrategy({ strategies }: ComparisonReport, { winner }: Verdict): number {
  const winning = strategies.findIndex(({ spec }) => spec === winner?.spec);
  const firstToLose = strategies.findIndex(({ stepsWithMisses }) => stepsWithMisses > 0);
  return winning > 0 ? winning : Math.max(1, firstToLose);
}

/** Where one strategy did worst, and the chart points of one trace if one is chosen. */
export const getBreakdown = defineService({
  role: "viewer",
  input: z.object({ id: z.uuid(), strategy: z.int().min(0).max(100), trace: z.int().min(0).max(1e6).optional() }),
  async run({ db, workspaceId }, { id, strategy, trace }) {
    const ofComparison = and(eq(entries.workspaceId, workspaceId), eq(entries.comparisonId, id));
    const outcome = (index: number) => sql<Outcome>`${entries.result} -> 'outcomes' -> ${index}::int`;
    const rows = await db
      .select({
        position: entries.position,
        traceId: entries.traceId,
        title: traceTitle,
        baseline: outcome(0),
        outcome: outcome(strategy),
      })
      .from(entries)
      .leftJoin(traces, eq(traces.id, entries.traceId))
      .where(and(ofComparison, sql`${outcome(strategy)} is not null`))
      .orderBy(entries.position);
    found(rows, "comparison");
    const perTrace = rows.map(({ baseline, outcome: { tally, costWithRefetchUsd }, ...entry }) => ({
      ...entry,
      calls: tally.calls,
      baselineUsd: tallyCostUsd(baseline.tally),
      costUsd: tallyCostUsd(tally),
      costWithRefetchUsd,
      retention: ratio(tally.needed - tally.missed, tally.needed),
    }));
    const rise = ({ baselineUsd, costWithRefetchUsd }: (typeof perTrace)[number]) =>
      (costWithRefetchUsd ?? 0) - (baselineUsd ?? 0);
    const worstTraces = perTrace
      .filter((entry) => rise(entry) > 1e-9 || (entry.retention ?? 1) < 1)
      .sort((a, b) => Math.max(0, rise(b)) - Math.max(0, rise(a)) || (a.retention ?? 1) - (b.retention ?? 1))
      .slice(0, WORST_SHOWN);

    const before = alias(steps, "before");
    const extraUsd = sql<
      number | null
    >`${steps.costUsd} + ${steps.writerUsd} - ${before.costUsd} - ${before.writerUsd}`;
    const sameCall = [
      eq(before.comparisonId, id),
      eq(before.strategy, 0),
      eq(before.position, steps.position),
      eq(before.thread, steps.thread),
      eq(before.step, steps.step),
    ];
    const worstSteps = await db
      .select({
        position: steps.position,
        thread: steps.thread,
        step: steps.step,
        needed: steps.needed,
        missed: steps.missed,
        extraUsd,
      })
      .from(steps)
      .innerJoin(before, and(...sameCall))
      .where(
        and(
          eq(steps.comparisonId, id),
          eq(steps.strategy, strategy),
          trace === undefined ? undefined : eq(steps.position, trace),
          or(gt(steps.missed, 0), sql`${extraUsd} > 1e-9`),
        ),
      )
      .orderBy(desc(steps.missed), sql`${extraUsd} desc nulls last`, steps.position, steps.thread, steps.step)
      .limit(WORST_SHOWN);

    const unpriced = perTrace.filter(({ baselineUsd }) => baselineUsd === null).map(({ position }) => position);
    return {
      traces: perTrace.filter(({ position }) => position < TRACES_LISTED || position === trace),
      worstTraces,
      worstSteps: worstSteps.map((step) => ({ ...step, title: perTrace[step.position]?.title ?? "" })),
      series: trace === undefined ? null : await querySeries(db, id, { position: trace, unpriced }),
    };
  },
});
