import { z } from "zod";
import { changedSetting } from "@/lib/engine/plan/changes/setting";
import { changeResult } from "@/lib/engine/plan/changes/shape";
import { planSchema } from "@/lib/engine/plan/shape";
import { range } from "@/lib/reports/schemas/common";
import { STANDING_STATUSES } from "@/lib/server/services/standing";

const spread = z.object({ low: z.number(), mid: z.number(), high: z.number() });

const state = {
  status: z.enum(STANDING_STATUSES).describe('While it is "working", the rest is from before. Ask again.'),
  error: z.string().nullable(),
  generated: z.boolean().describe("It is of the sample data, since the workspace has no other."),
};

const totals = {
  confirmedUsd: spread.nullable().describe("The cash saved, less any that was lost. Null where nothing is claimed."),
  days: z.array(spread.extend({ day: z.string() })).describe("The same by day, in the workspace's time zone."),
};

const change = z.object({
  id: z.uuid(),
  title: z.string(),
  agent: z.string(),
  day: z.string(),
  setting: changedSetting,
  filter: z.record(z.string(), z.string()),
  item: z.string().nullable(),
  predicted: range.nullable().describe("The share of the cost that the plan expected it to save."),
  method: z.enum(["replay", "matched"]),
  ...changeResult.shape,
  people: z.array(changeResult.shape.people.element.extend({ name: z.string().nullable() })),
  leftOut: changeResult.shape.leftOut.nullable(),
  ...totals,
});

export const changeBody = change.extend(state);

export const changesBody = z.object({ ...state, changes: z.array(change), ...totals });

export const currentPlanBody = z.object({
  ...state,
  period: z.object({ from: z.string(), to: z.string() }).nullable(),
  traces: z.number(),
  seatValueUsd: z.number().describe("The part of those traces' cost that subscriptions paid for."),
  plan: planSchema.nullable(),
});
