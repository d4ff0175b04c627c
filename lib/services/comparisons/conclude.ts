import { and, eq, isNull } from "drizzle-orm";
import { comparisons, comparisonTraces } from "@/db/schema/comparisons";
import { tallyCostUsd } from "@/lib/replay/tally";
import type { Context } from "../service";
import { isRunning } from "./rows";
import { querySeries } from "./series";

/** Writes the report once every trace has its result. Two shares that end together write the same thing. */
export async function concludeComparison(context: Context, id: string): Promise<void> {
  const { db, threads } = context;
  const ofComparison = eq(comparisonTraces.comparisonId, id);
  if ((await db.$count(comparisonTraces, and(ofComparison, isNull(comparisonTraces.result)))) > 0) return;
  const [comparison] = await db
    .select({ request: comparisons.request, generated: comparisons.generated })
    .from(comparisons)
    .where(isRunning(context, id));
  if (!comparison) return;

  const entries = await db
    .select({ result: comparisonTraces.result })
    .from(comparisonTraces)
    .where(ofComparison)
    .orderBy(comparisonTraces.position);
  const traces = entries.flatMap(({ result }) => result ?? []);
  const conclusion = await threads.run("concludeComparison", { ...comparison, traces });
  const unpriced = traces.flatMap(({ outcomes: [baseline] }, position) =>
    baseline && tallyCostUsd(baseline.tally) === null ? position : [],
  );
  const series = await querySeries(db, id, { unpriced });
  await db
    .update(comparisons)
    .set({ ...conclusion, series, status: "done", finishedAt: new Date() })
    .where(isRunning(context, id));
}
