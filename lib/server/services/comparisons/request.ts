import { desc, sql } from "drizzle-orm";
import { z } from "zod";
import { traces } from "@/db/schema/traces";
import { withBaselineFirst } from "@/lib/engine/replay/compare";
import type { WriterPlan } from "@/lib/engine/replay/model-writer";
import type { ComparisonRequest } from "@/lib/engine/replay/request";
import { withinBudget } from "@/lib/engine/strategies/equal-budget";
import { parseSpec, prunesAny, specText } from "@/lib/engine/strategies/spec";
import { STATE_SCHEMAS } from "@/lib/engine/strategies/writing/state-schema";
import type { comparisonRequest } from "@/lib/reports/comparison/shape";
import { found, ServiceError } from "../error";
import { workspacePricing } from "../prices/pricing";
import { type Context, parseInput } from "../service";
import { requireText } from "../text/needed";
import { chosenTraces } from "../traces/select";
import { chooseModel } from "../written/chosen-model";
import { MAX_STRATEGIES } from "./rows";

/** An estimate replays each of them while the user waits. */
const MAX_WRITTEN_TRACES = 100;

type Asked = z.output<typeof comparisonRequest>;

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

async function writerPlan(context: Context, asked: Asked, specs: string[]): Promise<WriterPlan | undefined> {
  if (!asked.writer) return undefined;
  if (asked.specs === "search")
    throw new ServiceError(
      "invalid",
      "A search tries too many settings for a summarising model. Choose strategies instead.",
    );
  if (asked.traceIds.length > MAX_WRITTEN_TRACES)
    throw new ServiceError("invalid", `With a summarising model, choose at most ${MAX_WRITTEN_TRACES} traces.`);
  const model = await chooseModel(context, asked.writer);
  if (!specs.some((spec) => parseSpec(spec).traits.keepsState)) return { ...model, schema: [] };
  const { schema } = asked.writer;
  if (!schema) throw new ServiceError("invalid", "A strategy keeps a state, so choose its schema.");
  return { ...model, schema: typeof schema === "string" ? STATE_SCHEMAS[schema].fields : schema };
}

/** A request with all that it refers to. */
export async function resolveComparison(context: Context, asked: Asked) {
  const specs = asked.specs === "search" ? withBaselineFirst([]) : chosenSpecs(asked.specs, asked.budgetTokens);
  const chosen = await chosenTraces(
    context,
    asked.traceIds,
    sql`${traces.costUsd} desc nulls last`,
    desc(traces.calls),
  );
  const { generated } = found(chosen, "trace");
  if (chosen.some((trace) => trace.generated !== generated)) {
    throw new ServiceError(
      "invalid",
      "Sample traces stay out of real totals. Choose either samples or your own traces.",
    );
  }
  if (asked.writer) requireText(chosen, "A summarising model");
  if (prunesAny(specs)) requireText(chosen, "LLMLingua");
  const request: ComparisonRequest = {
    specs,
    scenario: asked.scenario,
    pricing: await workspacePricing(context),
    writer: await writerPlan(context, asked, specs),
  };
  return { request, chosen, generated };
}
