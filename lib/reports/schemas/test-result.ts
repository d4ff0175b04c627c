import { z } from "zod";
import { assumptions, count, estimate, range, share, usd, verdictWords } from "./common";

const costChange = z
  .object({
    mean: z.number(),
    interval: range.nullable().describe("95%, valid however often it is read. Null until it has two ends."),
  })
  .nullable()
  .describe("Measured, in the cost of a conversation: -0.2 is 20% less. Null if unknown or withheld.");

const sign = z.object({
  mean: z.number().nullable().describe("In a finished conversation."),
  change: z.number().nullable().describe("From the baseline's mean in the same stages: -0.2 is 20% fewer."),
});

export const SIGNS = ["steps", "repeatedCalls", "toolErrors", "providerErrors"] as const;

const saving = z.object({
  period: z.enum(["test", "everyone"]),
  conversations: count,
  spentUsd: usd.describe("Recorded, under this variant in this period."),
  predicted: z
    .object({ change: range, savedUsd: range.nullable() })
    .nullable()
    .describe("Simulated: the predicted change in cost, and what that saves on this spend."),
  realised: z
    .object({
      basis: z
        .enum(["control", "earlier"])
        .describe("`control`: the baseline's conversations of this period. `earlier`: the change measured before it."),
      change: costChange.unwrap(),
      savedUsd: usd,
      savedUsdInterval: range.nullable(),
    })
    .nullable(),
});

const need = z.object({
  conversations: count.describe("In all variants together, for an 80% chance of a finding."),
  daysLeft: count.nullable().describe("At the pace of the last 7 days. Null if none arrive."),
});

const progress = z.object({
  finished: count.describe("The finished conversations of all variants."),
  perDay: count.nullable(),
  saving: count.describe("The saving that `cost` is sized for."),
  spreadFrom: z.enum(["test", "plan", "workspace", "typical"]).describe("Whose costs give the spread."),
  cost: need.extend({ settled: z.boolean() }).nullable().describe("Null while no baseline is dealt."),
  quality: need.extend({ settled: z.boolean(), scored: count }).nullable(),
});

const change = z.object({
  finding: z.enum(["switch", "keep", "trade-off", "not-enough-evidence"]),
  ...verdictWords,
  paired: z.boolean(),
  cost: costChange,
  withheld: z.boolean().describe("Unfinished conversations could account for most of the change in cost."),
  quality: estimate
    .extend({ finding: z.enum(["better", "worse", "no-worse", "not-enough-evidence"]) })
    .nullable()
    .describe("The difference in accuracy, with an interval like that of cost. Null without outcomes."),
  savings: z.array(saving),
  progress,
});

const variant = z.object({
  name: z.string(),
  spec: z.string(),
  arm: count.describe("Its position in the experiment's `arms`."),
  conversations: count,
  running: count,
  cutShort: count.describe("By the cap, a provider's failure, a change of stage or the end of the test."),
  fellBack: count.describe("Those in which the gateway sent a request without the strategy."),
  scored: count,
  costUsd: usd.describe("Of a finished conversation."),
  tokens: count.nullable().describe("Of a finished conversation."),
  accuracy: share,
  signs: z.record(z.enum(SIGNS), sign).describe("What shows without outcomes. None of it is accuracy."),
  recalls: z
    .object({ count, costUsd: usd, shareOfSteps: share })
    .nullable()
    .describe("Measured: the times that the agent asked for a masked or cut result."),
  predicted: z
    .object({
      from: z.enum(["plan", "replay"]).describe("Of `change`: the plan's item, or this test's baseline, replayed."),
      change: range,
      factsKept: share,
      rereadShare: share.describe("Of the steps: those that lack a fact, and so would read it again."),
    })
    .nullable()
    .describe("Simulated."),
  change: change.nullable().describe("From the baseline, which has none."),
});

export const testResult = z.object({
  acceptedLoss: count.describe("In accuracy: 0.05 is 5 points."),
  priced: z.boolean().describe("If not, tokens stand for cost in every change."),
  variants: z.array(variant).describe("The baseline comes first."),
  lead: count.describe("The index of the variant in use for everyone, or else of the one with the best case."),
  warnings: z.array(z.string()),
  assumptions,
});

/** What a gateway test has shown so far. */
export type TestResult = z.output<typeof testResult>;
export type VariantResult = TestResult["variants"][number];
export type VariantChange = NonNullable<VariantResult["change"]>;

/** The same before it is put in words, so that a shared copy can first rename the variants. */
export type TestFigures = Omit<TestResult, "variants" | "warnings" | "assumptions"> & {
  variants: (Omit<VariantResult, "change"> & { change: Omit<VariantChange, "headline" | "sentence"> | null })[];
};
