import { catalogueWindowTokens } from "@/lib/engine/billing/catalogue";
import { SEALING_MODELS } from "@/lib/engine/importers/dialects/openai-chat";
import { type Strategy, whyReplayOnly } from "@/lib/engine/strategies/spec";
import type { Draft } from "@/lib/engine/trace/builder";
import { modelRules } from "@/lib/engine/trace/model-rules";
import { applyStrategy } from "./apply";
import type { Piece } from "./history";

/** The agent's own compaction stays on under every arm, so these two leave its requests alone. */
const UNCHANGED = ["as-recorded", "full-history"];
export const WRITTEN = ["summary", "memory", "state", "stateful", "rewrite-reasoning", "paraphrase-reasoning"];

export const isUnchanged = ({ stages }: Strategy) => stages.every(({ name }) => UNCHANGED.includes(name));

export const needsWriter = ({ stages }: Strategy) => stages.some(({ name }) => WRITTEN.includes(name));

const PROBE_STEPS = 4;

/** A short tool loop, with reasoning as the model gives it. */
function probe(sealed: boolean): Piece[] {
  const piece = (step: number, draft: Draft, answers?: number): Piece => ({
    ...{ draft, step, answers },
    ...{ key: "", head: "", slot: "", message: 0 },
  });
  const steps = Array.from({ length: PROBE_STEPS }, (_, index) => [
    piece(index + 1, { kind: "reasoning", text: "…", ...(sealed && { sealed }) }),
    piece(index + 1, { kind: "tool-call", text: "{}" }),
    piece(index + 1, { kind: "tool-result", text: "…" }, 3 * index + 2),
  ]);
  return [piece(0, { kind: "user", text: "…" }), ...steps.flat()];
}

/** Why a strategy cannot be applied to a model's requests, if it cannot. */
export async function objectionTo(strategy: Strategy, model: string): Promise<string | null> {
  const { traits, stages } = strategy;
  const sealed = SEALING_MODELS.test(model);
  const replayOnly = whyReplayOnly(strategy);
  if (replayOnly) return replayOnly;
  if (traits.editsReasoning && sealed)
    return `${model} signs or encrypts its reasoning, and refuses any that was edited.`;
  if (traits.cacheLifetime && !modelRules(model).cache?.longTtlSeconds)
    return `${model} has no cache lifetime that the gateway can set.`;
  if (stages.some(({ options }) => options.share || options.reserve) && !catalogueWindowTokens(model))
    return `The context window of ${model} is unknown. Give the summary a trigger in tokens.`;
  const host = { tokensOf: () => 1000, idleSecondsAt: () => null, write: async () => ({ text: "…", tokens: 1 }) };
  return applyStrategy(strategy, { pieces: probe(sealed), model }, host).then(
    () => null,
    (error: Error) => error.message,
  );
}
