import { and, eq, sql } from "drizzle-orm";
import { comparisonTraces as entries } from "@/db/schema/comparisons";
import { reports } from "@/db/schema/reports";
import { traces } from "@/db/schema/traces";
import { withBaselineFirst } from "@/lib/engine/replay/compare";
import { briefOf, unnamed } from "@/lib/reports/comparison/shape";
import { computePlan } from "../plans/compute";
import { changeReport, enqueueReport, isCurrent, type ReportJob } from "../report-store/lifecycle";
import { atomically, type Context } from "../service";
import { DELETED, MAX_STRATEGIES, type Pass } from "./rows";

/** Stores the plan, which can then be read. After it come the verdicts, and the replays that chart a few settings. */
export async function searchTraces(context: Context, job: ReportJob, { request, traceCount }: Pass): Promise<void> {
  const { id, stop: signal } = job;
  const rows = await context.db
    .select({ position: entries.position, versionId: entries.versionId, costUsd: traces.costUsd })
    .from(entries)
    .leftJoin(traces, eq(traces.id, entries.traceId))
    .where(eq(entries.comparisonId, id))
    .orderBy(entries.position);
  const listed = rows.map(({ position, versionId, costUsd }) => {
    if (!versionId) throw new Error(DELETED);
    return { id: `${position}`, name: unnamed(position), versionId, cost: costUsd ?? 0 };
  });

  let progress = 0;
  job.watch(() => ({ progress }));
  const onProgress = (share: number) => {
    progress = share;
  };
  const planned = await computePlan(context, { task: "searchPacked", traces: listed, request, signal, onProgress });
  const { plan } = planned;
  await changeReport(context, isCurrent(context, { id }), { result: { plan, brief: briefOf(plan) } });

  const { charted, ...found } = await context.threads.run(
    "concludeSearch",
    { ...planned, count: MAX_STRATEGIES },
    { signal },
  );

  job.watch(() => ({ progress: sql`${reports.progress}` }));
  const input = { kind: "search", request: { ...request, specs: withBaselineFirst(charted) } } as const;
  await atomically(context, async (within) => {
    const isFirst = and(isCurrent(context, { id }), sql`${reports.result} -> 'search' is null`);
    if (await changeReport(within, isFirst, { input, result: found, progress: 0 }))
      await enqueueReport(within, "comparison", { id, size: traceCount });
  });
}
