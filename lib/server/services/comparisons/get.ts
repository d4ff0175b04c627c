import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { comparisonTraces } from "@/db/schema/comparisons";
import { traces } from "@/db/schema/traces";
import { choiceAt, DEFAULT_FLOOR, MINIMUMS } from "@/lib/engine/plan/floors";
import { CHOICES } from "@/lib/engine/plan/lever";
import type { Plan } from "@/lib/engine/plan/shape";
import { adviceIndex, floorPercentInput } from "@/lib/reports/comparison/shape";
import { published } from "@/lib/reports/header";
import { renameTraces, tracesIn } from "@/lib/reports/rename-traces";
import { own } from "../own";
import { loadReport, traceTitle } from "../report-store/rows";
import { type Context, defineService } from "../service";
import { loadAllowance } from "../written/allowance";
import { isPending, passOf } from "./rows";

export type Comparison = Awaited<ReturnType<typeof getComparison>>;

/** The titles are looked up, so that each goes when its trace does. */
async function withTitles({ db }: Context, id: string, plan: Plan): Promise<Plan> {
  const { comparisonId, position, traceId } = comparisonTraces;
  const mentioned = [...new Set(tracesIn(plan).map(({ id }) => Number(id)))];
  const rows = await db
    .select({ position, traceId, name: traceTitle })
    .from(comparisonTraces)
    .leftJoin(traces, eq(traces.id, traceId))
    .where(and(eq(comparisonId, id), inArray(position, mentioned)));
  const named = new Map(rows.map(({ position, traceId, name }) => [`${position}`, { id: traceId ?? "", name }]));
  return renameTraces(plan, (trace) => named.get(trace.id) ?? trace);
}

/** A comparison, with its advice for one floor on retention. */
export const getComparison = defineService({
  role: "viewer",
  input: z.object({
    id: z.uuid(),
    floorPercent: floorPercentInput.default(DEFAULT_FLOOR * 100),
    /** It stands for its own floor. */
    choice: z.unknown().pipe(z.enum(CHOICES).optional().catch(undefined)).optional(),
  }),
  async run(context, { id, choice, ...asked }) {
    const floorPercent = choice ? Math.round(MINIMUMS[choice] * 100) : asked.floorPercent;
    const row = await loadReport(context, "comparison", id, "report", "series", "advice", "search", "plan");
    const { state, input, advice, plan, ...result } = row;
    const { writer } = input.request;
    const { isSearching } = passOf(row);
    const { pruning } = comparisonTraces;
    const pending =
      state.status === "done" || isSearching
        ? []
        : await own(context, comparisonTraces).select({ pruning }, isPending(id));
    return {
      ...{ ...published(state), ...input, ...result },
      advice: advice?.[adviceIndex(floorPercent)] ?? null,
      plan: plan && (await withTitles(context, id, plan)),
      floor: floorPercent / 100,
      choice: choiceAt(floorPercent / 100),
      writer: writer ? { ...writer, ...(await loadAllowance(context, id)) } : null,
      ...(!isSearching && { tracesDone: state.size - pending.length }),
      pruning: pending.flatMap(({ pruning }) => pruning ?? []),
    };
  },
});
