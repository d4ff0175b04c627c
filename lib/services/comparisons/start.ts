import { and, desc, eq, inArray, sql } from "drizzle-orm";
import { z } from "zod";
import { comparisons, comparisonTraces } from "@/db/schema/comparisons";
import { traces } from "@/db/schema/traces";
import { listPricing } from "@/lib/billing/price-book";
import { compareJob } from "@/lib/jobs/compare";
import { withBaselineFirst } from "@/lib/replay/compare";
import { parseSpec, SpecError } from "@/lib/strategies/spec";
import { found, ServiceError } from "../error";
import { defineService } from "../service";

/** One for each colour of the charts. */
const MAX_STRATEGIES = 8;
const MAX_TRACES = 10_000;
/** A large comparison is split into this many jobs, so that several workers can share it. */
const MAX_SHARES = 8;

const spec = z
  .string()
  .trim()
  .max(500)
  .superRefine((text, context) => {
    try {
      parseSpec(text);
    } catch (error) {
      if (!(error instanceof SpecError)) throw error;
      context.addIssue(error.message);
    }
  });

export const startComparison = defineService({
  role: "member",
  input: z.object({
    title: z.string().trim().max(200).optional(),
    traceIds: z.array(z.uuid()).min(1, "Choose at least one trace.").max(MAX_TRACES),
    specs: z
      .array(spec)
      .transform((specs) => withBaselineFirst([...new Set(specs)]))
      .refine((specs) => specs.length > 1, "Choose at least one strategy.")
      .refine((specs) => specs.length <= MAX_STRATEGIES + 1, `Choose at most ${MAX_STRATEGIES} strategies.`),
    scenario: z
      .object({
        model: z.string().trim().min(1).max(200).optional(),
        cache: z.enum(["none", "5m", "1h"]).optional(),
        limitTokens: z.int().positive().optional(),
      })
      .default({}),
  }),
  run: (context, { title, traceIds, specs, scenario }) =>
    context.db.transaction(async (tx) => {
      const { workspaceId, actor, queue } = context;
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

      const request = { specs, scenario, pricing: listPricing() };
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
          .values({ ...row, status: "running" })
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
      const shares = Math.min(MAX_SHARES, Math.ceil(chosen.length / 4));
      for (let share = 0; share < shares; share++) await queue.enqueue(tx, context, compareJob, { id, share, shares });
      return { id };
    }),
});
