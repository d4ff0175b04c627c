import { and, desc, eq, inArray, sql } from "drizzle-orm";
import { z } from "zod";
import { comparisons, comparisonTraces } from "@/db/schema/comparisons";
import { traces } from "@/db/schema/traces";
import { withBaselineFirst } from "@/lib/replay/compare";
import { searchSpecs } from "@/lib/search/grid";
import { withinBudget } from "@/lib/strategies/equal-budget";
import { specText } from "@/lib/strategies/spec";
import { found, ServiceError } from "../error";
import { workspacePricing } from "../prices/pricing";
import { defineService, parseInput } from "../service";
import { enqueuePass } from "./enqueue";
import { MAX_STRATEGIES } from "./rows";

const MAX_TRACES = 10_000;

function chosenSpecs(typed: string[], budgetTokens: number | undefined): string[] {
  const specs = parseInput(z.array(specText), typed).map((spec) =>
    budgetTokens ? withinBudget(spec, budgetTokens) : spec,
  );
  const all = withBaselineFirst([...new Set(specs)]);
  if (all.length === 1) throw new ServiceError("invalid", "Choose at least one strategy.");
  if (all.length > MAX_STRATEGIES + 1)
    throw new ServiceError("invalid", `Choose at most ${MAX_STRATEGIES} strategies.`);
  return all;
}

export const comparisonRequest = z.object({
  title: z.string().trim().max(200).optional(),
  traceIds: z.array(z.uuid()).min(1, "Choose at least one trace.").max(MAX_TRACES),
  /** "search" tries a few hundred settings, and charts the best. */
  specs: z.literal("search").or(z.array(z.string()).max(100)),
  /** Holds every strategy to this many tokens beyond the fixed prefix and the task. */
  budgetTokens: z.int().min(2).max(10_000_000).optional(),
  scenario: z
    .object({
      model: z.string().trim().min(1).max(200).optional(),
      cache: z.enum(["none", "5m", "1h"]).optional(),
      limitTokens: z.int().positive().optional(),
    })
    .default({}),
});

export const startComparison = defineService({
  role: "member",
  input: comparisonRequest,
  run: (context, { title, traceIds, budgetTokens, scenario, ...input }) =>
    context.db.transaction(async (tx) => {
      const { workspaceId, actor } = context;
      const kind = input.specs === "search" ? "search" : "chosen";
      const specs =
        input.specs === "search" ? withBaselineFirst(searchSpecs()) : chosenSpecs(input.specs, budgetTokens);
      const chosen = await tx
        .select({ traceId: traces.id, versionId: traces.versionId, generated: traces.generated })
        .from(traces)
        .where(and(eq(traces.workspaceId, workspaceId), inArray(traces.id, traceIds)))
        .orderBy(sql`${traces.costUsd} desc nulls last`, desc(traces.calls), traces.id);
      if (chosen.length < new Set(traceIds).size)
        throw new ServiceError("not-found", "A chosen trace does not exist, or was deleted.");
      const { generated } = found(chosen, "trace");
      if (chosen.some((trace) => trace.generated !== generated)) {
        throw new ServiceError(
          "invalid",
          "Sample traces stay out of real totals. Choose either samples or your own traces.",
        );
      }

      const request = { specs, scenario, pricing: await workspacePricing(tx, workspaceId) };
      const row = {
        workspaceId,
        title: title || null,
        request,
        generated,
        traceCount: chosen.length,
        createdBy: actor.userId,
      };
      const { id } = found(
        await tx
          .insert(comparisons)
          .values({ ...row, kind, status: "running" })
          .returning({ id: comparisons.id }),
        "comparison",
      );
      await tx.insert(comparisonTraces).values(
        chosen.map(({ traceId, versionId }, position) => ({
          workspaceId,
          comparisonId: id,
          position,
          traceId,
          versionId,
        })),
      );
      await enqueuePass(context, tx, { id, traceCount: chosen.length });
      return { id };
    }),
});
