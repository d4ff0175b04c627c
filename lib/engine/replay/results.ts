import { withoutRounding } from "@/lib/engine/format";
import type { Range } from "@/lib/engine/range";
import { type ReasoningWhatIf, reasoningWhatIfs } from "@/lib/engine/replay/reasoning-what-if";
import { ratio, relativeChange, sum } from "@/lib/engine/stats/basics";
import type { Strategy } from "@/lib/engine/strategies/spec";
import type { TokenCounts } from "@/lib/engine/trace/usage";
import type { Acceptance } from "./acceptance";
import type { Outcome } from "./replay-trace";
import { BUCKETS, type Bucket, sumTallies, type Tally, tallyCostUsd, tallyWeight, unpricedWeight } from "./tally";
import { isMostlyUnpriced } from "./weights";
import { sumWriting, type WritingTally } from "./writing-tally";

/** Saved reports and other kinds of report may lack the calls that cannot be replayed. */
export type CostBuckets = Record<Exclude<Bucket, "unreplayed">, number> & { unreplayed?: number };

/** One strategy over some traces. Tokens and shares cover every call; dollars cover those that have a price. */
export interface StrategyResult extends TokenCounts, Pick<Strategy, "spec" | "label" | "detail"> {
  /** The agents' own steps. */
  calls: number;
  /** Billed calls whose prompt is not logged. They are in the totals, and the same under every strategy. */
  unreplayedCalls?: number;
  /** If the agent acts just as it did, whatever it misses. */
  costUsd: number | null;
  /** If every step that misses a fact first fetches it again. */
  costWithRefetchUsd: number | null;
  /** Null where most of the cost has no price. */
  savingUsd: Range | null;
  costByBucketUsd: CostBuckets | null;
  /** The same four as shares of the baseline's cost, which need no price. Saved reports may lack them. */
  costShare?: number | null;
  costWithRefetchShare?: number | null;
  savingShare?: Range | null;
  costByBucketShare?: CostBuckets | null;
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

/** What shares are taken from, if every step that misses a fact first fetches it again. */
export function weightWithRefetch({ costWithRefetchUsd, unpricedWithRefetch = 0 }: Outcome): number {
  return (costWithRefetchUsd ?? 0) + unpricedWithRefetch;
}

/** The share of the cost that is of calls without a price. */
export function unpricedShareOf(tally: Tally): number {
  return ratio(unpricedWeight(tally), tallyWeight(tally)) ?? Number(tally.unpricedCalls > 0);
}

/** From the dearer of a strategy's two costs to the cheaper. */
function savingOf(before: number, ...after: number[]): Range {
  return { low: withoutRounding(before - Math.max(...after)), high: withoutRounding(before - Math.min(...after)) };
}

const byBucket = (amountOf: (bucket: Bucket) => number) =>
  Object.fromEntries(BUCKETS.map((bucket) => [bucket, amountOf(bucket)])) as CostBuckets;

function dollarsOf(before: Tally, after: Tally, outcomes: readonly Outcome[]) {
  const [baselineUsd, costUsd] = [tallyCostUsd(before), tallyCostUsd(after)];
  if (baselineUsd === null || costUsd === null || outcomes.length === 0)
    return { costUsd: null, costWithRefetchUsd: null, savingUsd: null, costByBucketUsd: null };
  const costWithRefetchUsd = sum(outcomes.map((outcome) => outcome.costWithRefetchUsd ?? 0));
  const isSliver = isMostlyUnpriced({ unpricedShare: unpricedShareOf(before) });
  return {
    costUsd,
    costWithRefetchUsd,
    savingUsd: isSliver ? null : savingOf(baselineUsd, costUsd, costWithRefetchUsd),
    costByBucketUsd: byBucket((bucket) => after[`${bucket}Usd`]),
  };
}

function sharesOf(before: Tally, after: Tally, outcomes: readonly Outcome[]) {
  const whole = tallyWeight(before);
  if (whole === 0) return { costShare: null, costWithRefetchShare: null, savingShare: null, costByBucketShare: null };
  const [costShare, costWithRefetchShare] = [tallyWeight(after) / whole, sum(outcomes.map(weightWithRefetch)) / whole];
  return {
    costShare,
    costWithRefetchShare,
    savingShare: savingOf(1, costShare, costWithRefetchShare),
    costByBucketShare: byBucket((bucket) => (after[`${bucket}Usd`] + after[`${bucket}Unpriced`]) / whole),
  };
}

type Costed = Pick<StrategyResult, "costUsd" | "costWithRefetchUsd" | "costShare" | "costWithRefetchShare">;

/** The relative change in cost, lower end first: as the agent acted, and with its refetches. Without shares, it goes by the dollars. */
export function costChanges(result: Costed, baselineUsd: number | null): [number | null, number | null] {
  const change = (share: number | null | undefined, usd: number | null) =>
    share === undefined ? relativeChange(baselineUsd, usd) : relativeChange(1, share);
  const asActed = change(result.costShare, result.costUsd);
  const refetching = change(result.costWithRefetchShare, result.costWithRefetchUsd);
  // A saved report may have the two the other way round.
  return asActed !== null && refetching !== null && refetching < asActed
    ? [refetching, asActed]
    : [asActed, refetching];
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
  const before = sumTallies(baseline.map((outcome) => outcome.tally));
  const rewrites = strategy.stages.some(({ name }) => name === "rewrite-reasoning");
  const sealed = tally.plainReasoningBlocks > 0 ? "some" : "all";
  return {
    spec: strategy.spec,
    label: strategy.label,
    detail: strategy.detail,
    calls: tally.calls,
    unreplayedCalls: tally.unreplayedCalls,
    input: tally.input,
    cacheRead: tally.cacheRead,
    cacheWrite: tally.cacheWrite,
    output: tally.output,
    ...dollarsOf(before, tally, outcomes),
    ...sharesOf(before, tally, outcomes),
    reasoningWhatIfs: rewrites
      ? reasoningWhatIfs(tallyWeight(tally), tally.plainReasoningUsd, tallyWeight(before))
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
