import { eq, sql } from "drizzle-orm";
import { comparisonTraces } from "@/db/schema/comparisons";
import { traces } from "@/db/schema/traces";
import { contentKey } from "@/lib/engine/models/store";
import type { StepPlace } from "@/lib/engine/replay/next-action/agreement";
import { ServiceError } from "../error";
import { own } from "../own";
import { loadReport } from "../report-store/rows";
import type { Context } from "../service";

/** Where a step's three actions are kept as text, which is deleted with its trace. */
export function actionsKey(checkId: string, { position, thread, step }: StepPlace): string {
  return contentKey(["actions", checkId, position, thread, step]);
}

/** What it takes to replay one strategy of a comparison again, over the traces that are left. */
export async function loadStrategy(context: Context, comparisonId: string, strategy: number) {
  const { state, input } = await loadReport(context, "comparison", comparisonId);
  const { specs, ...terms } = input.request;
  const spec = specs[strategy];
  if (state.status !== "done") throw new ServiceError("invalid", "Only a finished comparison can be checked.");
  if (spec === undefined) throw new ServiceError("invalid", "This comparison has no such strategy.");
  const { position, traceId, versionId } = comparisonTraces;
  const keptText = sql<string | null>`(select kept_text from ${traces} where id = ${comparisonTraces}.trace_id)`;
  const members = await own(context, comparisonTraces)
    .select({ position, traceId, versionId, keptText }, eq(comparisonTraces.comparisonId, comparisonId))
    .orderBy(position);
  return {
    terms: { ...terms, spec },
    traces: members.flatMap(({ traceId, versionId, ...member }) =>
      traceId && versionId ? { ...member, traceId, versionId } : [],
    ),
  };
}
