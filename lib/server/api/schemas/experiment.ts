import { z } from "zod";
import { CAP_MODES } from "@/lib/engine/models/cap";
import { choiceSchema } from "@/lib/engine/plan/shape";
import { CAP_LEVELS } from "@/lib/gateway/outlook";
import { EXPERIMENT_STATUSES, FLAGS, STAGES } from "@/lib/gateway/types";
import { planItemKey } from "@/lib/reports/experiment/kind";
import { count, instant, usd } from "@/lib/reports/schemas/common";
import { paidModel } from "@/lib/reports/schemas/written";

const model = paidModel.pick({ connection: true, model: true });
const arm = z.object({ name: z.string(), spec: z.string() });

export const experimentSummary = z.object({
  id: z.uuid(),
  name: z.string().describe("The `experiment` tag of its traces."),
  status: z.enum(EXPERIMENT_STATUSES),
  stage: z.enum(STAGES),
  rollout: z
    .object({ arm: z.int().describe("A position in `arms`."), controlShare: z.number() })
    .nullable()
    .describe("What everyone has, or had when it was switched off."),
  agent: model,
  writer: model.nullable(),
  arms: z.array(arm),
  baseline: z.int().describe("A position in `arms`."),
  traces: count,
  spending: paidModel.omit({ connection: true, model: true, settings: true }),
  createdAt: instant,
});

export const experimentBody = experimentSummary.extend({
  basePath: z.string().describe("After the server's address, the base URL for an agent."),
  origin: planItemKey
    .extend({
      ...{ path: z.string(), title: z.string(), spec: z.string() },
      saving: choiceSchema.shape.saving.describe("Simulated: what the plan predicted of `spec`."),
      retention: z.number().nullable(),
    })
    .nullable()
    .describe("The plan's item that it was made from."),
  acceptableLoss: z.number(),
  cap: z.object({
    mode: z.enum(CAP_MODES),
    share: z.number().nullable().describe("How much of it is spent. Null without a cap."),
    reachedAt: instant.nullable().describe("At the rate of the last 7 days. Null once reached, or with no rate."),
    level: z.enum(CAP_LEVELS).describe("`near` is from 80%, or from half with under 3 days left."),
  }),
  unrecordedCalls: count.describe("Calls that went through while the database failed. Their cost is in no figure."),
  history: z
    .array(
      z.object({
        at: instant,
        by: z.string().nullable(),
        ...z
          .object({
            ...{
              status: z.enum(EXPERIMENT_STATUSES),
              stage: z.enum(STAGES),
              arm: z.string(),
              controlShare: z.number(),
            },
            ...{ capMode: z.enum(CAP_MODES), maxUsd: count, maxTokens: count, acceptableLoss: z.number() },
          })
          .partial().shape,
      }),
    )
    .describe("What each change set, newest first."),
  arms: z.array(
    arm.extend({
      chance: z.number().describe("That a new conversation gets it."),
      traces: count,
      calls: count.describe("Summarising included."),
      inputTokens: count.nullable(),
      costUsd: usd,
      sentOriginal: count.describe("Traces in which a request went out without its strategy."),
    }),
  ),
  recording: count.describe("Conversations whose traces are about to change. Wait for 0 before you read them."),
  flaggedCalls: count,
  flagged: z
    .array(
      z.object({
        arm: z.string(),
        traceId: z.uuid().nullable(),
        at: instant,
        flags: z.array(z.object({ kind: z.enum(Object.keys(FLAGS)), detail: z.string().optional() })),
      }),
    )
    .describe("The newest flagged calls."),
});
