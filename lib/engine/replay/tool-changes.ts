import { RECALL_TOKENS } from "@/lib/engine/strategies/recall/tool";
import type { Strategy } from "@/lib/engine/strategies/spec";
import type { SizedThread } from "@/lib/engine/trace/sized";
import type { Usage } from "@/lib/engine/trace/usage";
import type { ReplayedStep } from "./loop";
import { BUCKETS, unlisting } from "./unlisted";

/** Bills the recall tool's definition as the start of each prompt was billed, since it stands among the tools. */
function withRecallTool({ calls, scale }: SizedThread, { traits }: Strategy): (step: ReplayedStep) => ReplayedStep {
  const usesTools = traits.recalls && calls.some(({ added }) => added.some(({ kind }) => kind === "tool-call"));
  if (!usesTools) return (step) => step;
  return (step) => {
    const tokens = Math.round(RECALL_TOKENS.tool * scale * step.terms.tokenFactor);
    function larger(usage: Usage): Usage {
      const bucket = BUCKETS.find((name) => usage[name]) ?? "uncached";
      return { ...usage, [bucket]: (usage[bucket] ?? 0) + tokens };
    }
    return { ...step, usage: larger(step.usage), refetchUsage: step.refetchUsage && larger(step.refetchUsage) };
  };
}

/** A step's bill without the tools that a strategy switches off, and with the one that it adds. */
export function withToolChanges(thread: SizedThread, strategy: Strategy): (step: ReplayedStep) => ReplayedStep {
  const [without, added] = [unlisting(thread, strategy), withRecallTool(thread, strategy)];
  return (step) => added(without(step));
}
