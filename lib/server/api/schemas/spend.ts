import { z } from "zod";
import { count, usd } from "@/lib/reports/schemas/common";

const day = z.iso.date();
const period = z.object({ from: day, to: day });
const cached = count.nullable().describe("Null where no log records it.");
const tokens = {
  inputTokens: count.describe("Whole prompts. The cache figures are parts of it."),
  cacheReadTokens: cached,
  cacheWriteTokens: cached,
  outputTokens: count,
};

const amount = z.object({
  costUsd: usd.describe("Recorded, of the calls that have a price. Null if there are calls and none has."),
  cashUsd: usd.describe("The part of the cost that is paid for by the token."),
  seatValueUsd: usd.describe("The part that subscriptions cover, at token prices. It is on no invoice."),
  calls: count,
  ...tokens,
  unpricedCalls: count,
  callsWithoutUsage: count,
  undercountCalls: count.describe("Calls whose logged output is a lower bound, which makes the cost one too."),
  undercountUsd: count.describe("Estimated from their text: what the cost lacks."),
});

const seatFeesUsd = usd.describe("The seats' price, by the day. Null under a filter for a project, model or tag.");
const month = amount.extend({ period, seatFeesUsd });
const groups = z.array(amount.extend({ id: z.string().nullable(), name: z.string() }));

export const spendBody = z.object({
  timeZone: z.string(),
  period,
  total: amount,
  seatFeesUsd,
  days: z.array(amount.extend({ day, isSpike: z.boolean() })),
  by: z.object({ person: groups, team: groups, project: groups, agent: groups, model: groups, tag: groups }),
  tagKey: z.string().nullable().describe("The tag that `by.tag` is of: the commonest, unless one is asked for."),
  tagKeys: z.array(z.string()),
  months: z.object({
    today: day,
    thisMonth: month,
    lastMonth: month,
    runRate: z.object({
      status: z.enum(["ok", "thin", "stopped", "none"]),
      monthUsd: usd.describe("A forecast of this month's cash. Null unless the status is ok."),
      dailyUsd: usd,
      seatFeesUsd,
      days: count.describe("The whole days that it is based on."),
      lastDay: day.nullable(),
      note: z.string(),
    }),
  }),
  monthsWithSpend: z.array(z.string()),
  apart: z
    .object({ undated: amount, samples: amount, episodes: amount })
    .describe("In no other figure: calls without a date, sample data, and the episodes of runs."),
  pendingTraces: count.describe("Traces that an upgrade has yet to read again. No figure holds them."),
});

const place = z.number().nullable();

export const spendDayBody = z.object({
  day,
  timeZone: z.string(),
  total: amount,
  usualUsd: usd.describe("The median of the days with a cost among the 28 before."),
  isSpike: z.boolean(),
  traces: z.array(
    amount.extend({
      ...{ id: z.uuid(), title: z.string(), agent: z.string(), person: z.string(), project: z.string() },
      dearest: z.array(
        z.object({
          at: place.describe("In epoch milliseconds."),
          ...{ thread: place, step: place, model: z.string().nullable(), usd: z.number(), ...tokens },
        }),
      ),
    }),
  ),
  rest: amount.extend({ traces: count }),
});
