import { z } from "zod";
import { assumptions, count, instant, rateCard, setting, share, usage, usd } from "./common";

const estimate = z.object({ mean: z.number(), low: z.number(), high: z.number() });

const arm = count.describe("One model under one strategy at one length: an index in the report's results.");

const armResult = z.object({
  arm,
  ...setting,
  model: z.string(),
  modelIndex: count,
  horizon: count,
  isBaseline: z.boolean(),
  usageKind: z.enum(["measured", "estimated", "simulated"]),
  episodes: z.object({ scored: count, failed: count, stopped: count }),
  ...usage,
  costUsd: usd,
  writerUsd: usd,
  perEpisode: z.object({ tokens: count, costUsd: usd, steps: count, timeMs: count }).nullable(),
  costPerSolvedUsd: usd,
  meanPrompt: count.nullable(),
  peakPrompt: count,
  steps: count,
  toolCalls: count,
  writerCalls: count,
  reasoningTokens: count,
  reasoningPerReply: count.nullable(),
  timeMs: count,
  refusals: z.object({ "broken-json": count, "wrong-types": count, "lost-keys": count }),
  metrics: z.record(z.string(), z.number()),
  accuracy: estimate.nullable().describe("The mean score against ground truth, with its 95% interval."),
  difference: estimate
    .extend({
      pairs: count,
      wins: count,
      losses: count,
      finding: z.enum(["better", "worse", "no-worse", "not-enough-evidence"]),
    })
    .nullable()
    .describe("In accuracy, from the baseline on the same tasks."),
});

export const runReport = z.object({
  verdicts: z.array(
    z.object({
      model: z.string(),
      modelIndex: count,
      winner: arm.nullable(),
      finding: z.enum(["switch", "keep", "not-enough-evidence"]),
      headline: z.string(),
      sentence: z.string(),
    }),
  ),
  results: z.array(armResult),
  models: z.array(z.object({ model: z.string(), card: rateCard })),
  assumptions,
});

export const runSummary = z.object({
  id: z.uuid(),
  title: z.string(),
  status: z.enum(["running", "done", "capped", "cancelled", "failed"]),
  error: z.string().nullable(),
  plan: z.object({
    environment: z.string(),
    models: z.array(z.string()),
    writer: z.string().nullable(),
    specs: z.array(z.string()),
    steps: z.array(count),
    seeds: count,
    budgetTokens: count.optional(),
    maxUsd: count.optional(),
    maxTokens: count.optional(),
  }),
  episodeCount: count,
  progress: count.describe("From 0 to 1."),
  spentUsd: count.describe("What counts against the cap."),
  spentTokens: count,
  createdAt: instant,
});

export const runBody = runSummary.extend({
  episodesDone: count,
  finishedAt: instant.nullable(),
  report: runReport.nullable().describe("Written shortly after the run has ended, however it ended."),
});

export const runEpisode = z.object({
  arm,
  seed: count,
  traceId: z.uuid().nullable(),
  taskId: z.string(),
  status: z.enum(["finished", "failed", "stopped"]),
  error: z.string().nullable(),
  score: share,
  steps: count,
  tokens: count.nullable(),
  costUsd: usd,
});

export const runStep = z.object({
  arm,
  model: z.string(),
  spec: z.string(),
  seed: count,
  taskId: z.string(),
  step: count.describe("From 1."),
  prompt: count,
  ...usage,
  costUsd: usd,
  writerUsd: usd,
  timeMs: count,
  correct: z.boolean().nullable().describe("Null if this step is not graded."),
});
