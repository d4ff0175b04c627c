import { z } from "zod";
import { ALERT_KINDS, DELIVERIES } from "@/lib/reports/alerts";
import { count, instant, usd } from "@/lib/reports/schemas/common";
import { BUDGET_STATES } from "@/lib/server/services/budgets/list";

export const budgetBody = z.object({
  id: z.uuid(),
  name: z.string().nullable().describe("Its team's or project's. Null for the whole workspace."),
  teamId: z.uuid().nullable(),
  projectId: z.uuid().nullable(),
  monthlyUsd: count,
  warnPercent: count.nullable(),
  state: z.enum(BUDGET_STATES),
  period: z.object({ from: z.iso.date(), to: z.iso.date() }).describe("This month so far."),
  spentUsd: usd.describe("Recorded: calls paid by the token, and seats' fees. Null if no call has a price."),
  seatFeesUsd: count.describe("A part of spentUsd."),
  unpricedCalls: count.describe("They are not in spentUsd."),
  forecastUsd: usd.describe("For the whole month. Null if the logs are too few or have stopped."),
  forecastNote: z.string(),
  lastMonthUsd: usd.describe("Null if no call of that month is logged with a price."),
});

export const alertBody = z.object({
  id: z.uuid(),
  kind: z.enum(ALERT_KINDS),
  title: z.string(),
  detail: z.string(),
  path: z.string().describe("The page that explains it."),
  figures: z.record(z.string(), z.union([z.string(), z.number(), z.null()])).describe("The same fields for each kind."),
  createdAt: instant,
  isNew: z.boolean(),
  delivery: z.enum(DELIVERIES).nullable().describe("To the webhook. Null if there was none."),
  deliveryError: z.string().nullable(),
});
