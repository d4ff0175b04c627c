import { z } from "zod";
import { assumptions, count, instant, priced, range, setting, share, usage, usd, verdictWords } from "./common";
import { chosenPlan } from "./plan";
import { writer, writing } from "./written";

const acceptance = z.enum(["accepted", "drops-reasoning", "rejected"]);

const buckets = z
  .object({
    uncached: count,
    cacheWrite: count,
    cacheRead: count,
    output: count,
    writer: count,
    unreplayed: count.optional(),
  })
  .nullable();

const ofBaseline = count.nullable().optional().describe("As a share of the baseline's cost. It needs no price.");
export const costShares = { costShare: ofBaseline, costWithRefetchShare: ofBaseline };

const unpricedShare = count
  .optional()
  .describe("How much of the cost has no price. Shares weigh that part by the provider's usual ratios.");

const strategyResult = z.object({
  ...setting,
  calls: count,
  unreplayedCalls: count
    .optional()
    .describe("Billed without a logged prompt. They are in the totals of every strategy."),
  ...usage,
  costUsd: usd,
  costWithRefetchUsd: usd,
  savingUsd: range.nullable(),
  costByBucketUsd: buckets,
  ...costShares,
  savingShare: range.nullable().optional(),
  costByBucketShare: buckets.optional(),
  reasoningWhatIfs: z
    .array(z.object({ extraSteps: count, costChanges: z.array(count), breakEvenShorter: share }))
    .optional(),
  meanPrompt: count.nullable(),
  peakPrompt: count,
  cacheHitRate: share,
  retention: share,
  assumedRetention: share,
  factsNeeded: count,
  stepsWithMisses: count,
  writerCalls: count,
  usesStandIn: z.boolean(),
  writing: writing.optional().describe("Only where a model wrote its text."),
  forcedSummaries: count,
  overflowCalls: count,
  feasible: z.boolean(),
  acceptance,
  reasoningSealed: z.enum(["some", "all"]).nullable(),
});

const claim = z.object({
  ...setting,
  retention: share,
  assumedRetention: share,
  lowestRetention: share,
  usesStandIn: z.boolean(),
  acceptance,
  traces: count,
  baselineUsd: usd,
  savingUsd: range.nullable().describe("Null where most of the cost has no price."),
  savingShare: range.optional(),
  unpricedShare,
  extraStepsToErase: count,
  extraStepsShare: count,
  dearerShare: count,
  interval: range.nullable(),
});

const recipe = z.object({ where: z.string(), text: z.string(), note: z.string().nullable(), source: z.string() });

export const judgement = z.object({
  floor: count,
  winner: claim.nullable().describe("Null means: keep what you have."),
  whyKeep: z.enum(["unpriced", "no-prompts", "no-facts", "no-saving", "did-not-hold"]).nullable(),
  didNotHold: claim.nullable(),
  needsMeasuredRun: claim.nullable(),
  chosenOn: count.nullable().describe("How many traces the winner was chosen on. Its figures are from the others."),
});

export const verdict = judgement.extend({
  ...verdictWords,
  notes: z.array(z.string()),
  ownChanges: z.array(
    z.object({ agent: z.string(), traces: count, settings: count, best: z.object({ claim, recipe }).nullable() }),
  ),
  customCode: claim.nullable(),
});

export const comparisonReport = z.object({
  baseline: z.enum(["recorded", "simulated"]).describe("Every other strategy is simulated."),
  traces: count,
  unpricedTraces: count,
  unpricedShare,
  recorded: z
    .object({
      calls: count,
      costUsd: usd,
      undercount: z
        .object({ calls: count, tokens: count, usd: count })
        .describe("The calls whose logged output is a lower bound, and an estimate of what is missing."),
    })
    .optional()
    .describe("What the traces were billed. A what-if has none."),
  estimatedUsd: usd.optional().describe("What the baseline adds to the recorded cost, for calls that were not logged."),
  estimatedCalls: count,
  estimatedCompactions: count.optional(),
  calibration: z.object({
    cacheReadAgreement: share,
    costError: share,
    calls: count,
    cacheReadAgreementAfterEdit: share,
    callsAfterEdit: count,
    promptSizeError: share,
    edits: count,
  }),
  strategies: z.array(strategyResult).describe("The baseline comes first. Totals include summarising."),
  models: z.array(z.object({ model: z.string().nullable(), ...priced, longCacheLifetime: z.boolean() })),
  assumptions,
});

export const search = z.object({
  settingsTried: count,
  points: z.array(
    z.object({
      ...setting,
      costUsd: usd,
      costShare: count.optional(),
      savingUsd: range.nullable(),
      savingShare: range.nullable().optional(),
      retention: count,
      assumedRetention: share,
      ruledOut: z.boolean(),
    }),
  ),
});

export const comparisonSummary = z.object({
  id: z.uuid(),
  title: z.string(),
  status: z.enum(["running", "done", "failed", "cancelled"]),
  generated: z.boolean().describe("It holds sample data."),
  traceCount: count,
  createdAt: instant,
});

export const comparisonBody = comparisonSummary.extend({
  error: z.string().nullable(),
  tracesDone: count,
  writer: writer.nullable().describe("Null where summaries were estimated."),
  finishedAt: instant.nullable(),
  plan: chosenPlan
    .nullable()
    .describe(
      "A search's advice for each agent. It is given as soon as it is known, while the status is still running.",
    ),
  verdict: verdict.nullable().describe("Null until it is done."),
  report: comparisonReport.nullable().describe("Null until it is done."),
  search: search.nullable().describe("Every setting that a search tried."),
});

export const comparisonStep = z.object({
  traceId: z.uuid().nullable().describe("Null once the trace is deleted."),
  trace: z.string(),
  position: count.describe("The trace's place in the comparison, from 0."),
  spec: z.string(),
  thread: count.describe("0 is the main agent."),
  step: count.describe("From 1."),
  ...usage,
  costUsd: usd,
  writerUsd: usd,
  factsNeeded: count,
  factsMissed: count,
});
