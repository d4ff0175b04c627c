import { ratio, sum } from "@/lib/stats/basics";
import type { Strategy } from "@/lib/strategies/spec";
import { type ReasoningWhatIf, reasoningWhatIfs } from "@/lib/verdict/reasoning-what-if";
import type { Acceptance } from "./acceptance";
import type { Outcome } from "./replay-trace";
import { sumTallies, type Tally, tallyCostUsd } from "./tally";
import { sumWriting, type WritingTally } from "./writing-tally";

export interface Range {
  low: number;
  high: number;
}

export interface CostBuckets {
  uncached: number;
  cacheWrite: number;
  cacheRead: number;
  output: number;
  writer: number;
}

/** One strategy over some traces. Tokens cover all of them; dollars cover those that have a price. */
export interface StrategyResult extends Pick<Strategy, "spec" | "label" | "detail"> {
  calls: number;
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
  /** If the agent acts just as it did, whatever it misses. */
  costUsd: number | null;
  /** If every step that misses a fact first fetches it again. */
  costWithRefetchUsd: number | null;
  savingUsd: Range | null;
  costByBucketUsd: CostBuckets | null;
  /** Only for a strategy that rewrites reasoning. */
  reasoningWhatIfs?: ReasoningWhatIf[];
  meanPrompt: number | null;
  peakPrompt: number;
  cacheHitRate: number | null;
  retention: number | null;
  /** The further share of needed facts that only the offline writer's text held. */
  assumedRetention: number | null;
  factsNeeded: number;
  stepsWithMisses: number;
  writerCalls: number;
  usesStandIn: boolean;
  /** Only where a model wrote its text. */
  writing?: WritingTally;
  forcedSummaries: number;
  overflowCalls: number;
  feasible: boolean;
  acceptance: Acceptance;
  /** It edits reasoning, and some or all of this model's reasoning is signed or encrypted. */
  reasoningSealed: "some" | "all" | null;
}

function isPriced(outcome: Outcome): boolean {
  return tallyCostUsd(outcome.tally) !== null;
}

function costsOf(outcomes: readonly Outcome[]) {
  const priced = outcomes.filter(isPriced);
  if (priced.length === 0) return null;
  const tally = sumTallies(priced.map((outcome) => outcome.tally));
  return {
    tally,
    usd: tallyCostUsd(tally) ?? 0,
    withRefetchUsd: sum(priced.map((outcome) => outcome.costWithRefetchUsd ?? 0)),
  };
}

/** From the dearer of a strategy's two costs to the cheaper. */
function savingOf(baseline: readonly Outcome[], outcomes: readonly Outcome[]): Range | null {
  const before = costsOf(baseline);
  const after = costsOf(outcomes);
  if (!before || !after) return null;
  return {
    low: before.usd - Math.max(after.usd, after.withRefetchUsd),
    high: before.usd - Math.min(after.usd, after.withRefetchUsd),
  };
}

function acceptanceOf(tally: Tally): Acceptance {
  if (tally.rejectedCalls > 0) return "rejected";
  return tally.reasoningDroppedCalls > 0 ? "drops-reasoning" : "accepted";
}

/** `baseline` and `outcomes` have one entry for each trace, in the same order. */
export function toResult(
  strategy: Strategy,
  baseline: readonly Outcome[],
  outcomes: readonly Outcome[],
): StrategyResult {
  const tally = sumTallies(outcomes.map((outcome) => outcome.tally));
  const costs = costsOf(outcomes);
  const rewrites = strategy.stages.some(({ name }) => name === "rewrite-reasoning");
  const sealed = tally.plainReasoningBlocks > 0 ? "some" : "all";
  return {
    spec: strategy.spec,
    label: strategy.label,
    detail: strategy.detail,
    calls: tally.calls,
    input: tally.input,
    cacheRead: tally.cacheRead,
    cacheWrite: tally.cacheWrite,
    output: tally.output,
    costUsd: costs?.usd ?? null,
    costWithRefetchUsd: costs?.withRefetchUsd ?? null,
    savingUsd: savingOf(baseline, outcomes),
    costByBucketUsd: costs && {
      uncached: costs.tally.uncachedUsd,
      cacheWrite: costs.tally.cacheWriteUsd,
      cacheRead: costs.tally.cacheReadUsd,
      output: costs.tally.outputUsd,
      writer: costs.tally.writerUsd,
    },
    reasoningWhatIfs:
      costs && rewrites
        ? reasoningWhatIfs(costs.usd, costs.tally.plainReasoningUsd, costsOf(baseline)?.usd ?? 0)
        : undefined,
    meanPrompt: ratio(tally.promptTokens, tally.calls),
    peakPrompt: tally.peakPrompt,
    cacheHitRate: ratio(tally.cacheRead, tally.input),
    retention: ratio(tally.needed - tally.missed, tally.needed),
    assumedRetention: ratio(tally.assumed, tally.needed),
    factsNeeded: tally.needed,
    stepsWithMisses: tally.missSteps,
    writerCalls: tally.writerCalls,
    usesStandIn: tally.standInSteps > 0,
    writing: sumWriting(outcomes.flatMap(({ writing }) => writing ?? [])),
    forcedSummaries: tally.forcedSummaries,
    overflowCalls: tally.overflowCalls,
    feasible: tally.overflowCalls === 0,
    acceptance: acceptanceOf(tally),
    reasoningSealed: strategy.traits.editsReasoning && tally.sealedReasoningBlocks > 0 ? sealed : null,
  };
}
