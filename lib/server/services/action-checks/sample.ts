import type { z } from "zod";
import { catalogueWindowTokens } from "@/lib/engine/billing/catalogue";
import { formatCountOf } from "@/lib/engine/format";
import { ACTION_TOKENS } from "@/lib/engine/replay/next-action/question";
import type { checkRequest } from "@/lib/reports/check/kind";
import { recallingHost, runHosted } from "../comparisons/host";
import { ServiceError } from "../error";
import { workspacePricing } from "../prices/pricing";
import { byLot } from "../runs/sample-steps";
import type { Context } from "../service";
import { hasLostText, requireText } from "../text/needed";
import { loadTraceVersion } from "../traces/load-version";
import { chooseModel } from "../written/chosen-model";
import { loadStrategy } from "./rows";

/** Each is replayed while the user waits. */
const MAX_TRACES = 40;

/** Draws steps evenly from those whose prompt changed. */
export async function drawSample(context: Context, asked: z.output<typeof checkRequest>) {
  const { terms, traces } = await loadStrategy(context, asked.comparisonId, asked.strategy);
  const model = await chooseModel(context, asked);
  const readable = traces.filter((trace) => !hasLostText(trace));
  if (readable.length === 0) requireText(traces, "A next-action check");
  const changed = [];
  for (const { position, traceId, versionId } of byLot(readable, (trace) => trace.traceId).slice(0, MAX_TRACES)) {
    const packed = await loadTraceVersion(context, { versionId });
    const steps = await runHosted(context, recallingHost(context, traceId), "findChangedSteps", { packed, terms });
    for (const step of steps) changed.push({ ...step, position, traceId });
  }
  if (traces.length === 0) throw new ServiceError("invalid", "This comparison's traces were deleted.");
  if (changed.length === 0)
    throw new ServiceError("invalid", "This strategy changed no prompt that led to a tool call: nothing to check.");

  const limit = asked.maxPromptTokens ?? (catalogueWindowTokens(model.model) ?? Infinity) - ACTION_TOKENS;
  const eligible = changed.filter(({ baseline, strategy }) => Math.max(baseline, strategy) <= limit);
  if (eligible.length === 0)
    throw new ServiceError("invalid", `Every prompt that changed is longer than ${formatCountOf(limit, "token")}.`);
  return {
    model,
    pricing: await workspacePricing(context),
    sample: byLot(eligible, ({ traceId, thread, step }) => [traceId, thread, step]).slice(0, asked.steps),
    eligibleSteps: eligible.length,
    tooLongSteps: changed.length - eligible.length,
  };
}
