import { traces } from "@/db/schema/traces";
import { formatCount, formatCountOf } from "@/lib/engine/format";
import type { TaskFile } from "@/lib/engine/lab/environments/types";
import type { PairedPlan } from "@/lib/engine/lab/paired/plan";
import { contentKey } from "@/lib/engine/models/store";
import { ServiceError } from "../error";
import type { Context } from "../service";
import { requireText } from "../text/needed";
import { loadTraceVersion } from "../traces/load-version";
import { chosenTraces } from "../traces/select";

/** A hash orders them, so a draw is the same each time, and a larger sample holds a smaller one. */
export function byLot<Item>(items: Item[], identity: (item: Item) => unknown): Item[] {
  const ranked = items.map((item) => ({ item, rank: contentKey(identity(item)) }));
  return ranked.sort((a, b) => (a.rank < b.rank ? -1 : 1)).map(({ item }) => item);
}

/** Draws evenly from all the steps that can be used. The same traces and plan always give the same steps. */
export async function sampleSteps(context: Context, traceIds: string[], plan: PairedPlan): Promise<TaskFile> {
  const { threads } = context;
  if (traceIds.length === 0) throw new ServiceError("invalid", "Choose at least one trace.");
  const chosen = await chosenTraces(context, traceIds, traces.name);
  if (chosen.some(({ generated }) => generated))
    throw new ServiceError("invalid", "Generated traces hold no model's reasoning. Choose your own.");
  requireText(chosen, "A paired experiment");

  const eligible = [];
  for (const trace of chosen) {
    const steps = await threads.run("findEligibleSteps", { packed: await loadTraceVersion(context, trace), plan });
    for (const at of steps) eligible.push({ trace, at });
  }
  if (eligible.length === 0) {
    throw new ServiceError(
      "invalid",
      `No step of these traces can be used. One must follow a tool result, have a prompt of at most ${formatCount(plan.maxPromptTokens)} tokens, and hold ${formatCount(plan.minTokens)} or more tokens of recent reasoning as plain text. Signed or encrypted reasoning cannot be rewritten.`,
    );
  }
  const drawn = byLot(eligible, ({ trace, at }) => [trace.name, at]).slice(0, plan.histories);

  const used = chosen.filter((trace) => drawn.some((step) => step.trace === trace));
  const steps = [];
  for (const trace of used) {
    const own = drawn.flatMap((step) => (step.trace === trace ? step.at : []));
    steps.push(
      ...(await threads.run("takeSampledSteps", { packed: await loadTraceVersion(context, trace), chosen: own })),
    );
  }
  // Mixed, so that a run which ends early has not met only the first traces.
  const mixed = byLot(steps, ({ name }) => name);
  return { name: formatCountOf(used.length, "trace"), bytes: await threads.run("packSteps", mixed) };
}
