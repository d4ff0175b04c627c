import { z } from "zod";

export const ALERT_KINDS = ["threshold", "forecast", "runaway", "cache", "quiet", "review"] as const;
export type AlertKind = (typeof ALERT_KINDS)[number];

export const ALERT_LABELS: Record<AlertKind, string> = {
  threshold: "Budget",
  forecast: "Forecast",
  runaway: "Runaway",
  cache: "Cache",
  quiet: "Quiet machine",
  review: "Review",
};

/** `unconfirmed` may have arrived, so it is sent again only when someone asks. */
export const DELIVERIES = ["pending", "sent", "unconfirmed", "failed"] as const;
export type Delivery = (typeof DELIVERIES)[number];

/** What an alert's words say, for a script. */
export type Figures = Record<string, string | number | null>;

/** The automatic limit of a conversation is never below this. */
export const LEAST_RUNAWAY_USD = 50;

const between = (least: number, most: number, message: string) =>
  z.number(message).min(least, message).max(most, message);

const FALL = "A fall in cache hits is from 1 to 100 points.";
const DAYS = "A machine can be quiet for 1 to 90 whole days.";

export const alertRulesInput = z.object({
  forecast: z.boolean(),
  runaway: z.boolean(),
  runawayUsd: between(0.01, 1e6, "A conversation's limit is from $0.01 to $1,000,000.")
    .nullable()
    .describe("Null follows what the workspace's conversations cost."),
  cache: z.boolean(),
  cachePoints: between(1, 100, FALL),
  quiet: z.boolean(),
  quietDays: between(1, 90, DAYS).int(DAYS),
});

export type AlertRules = z.output<typeof alertRulesInput>;

export const DEFAULT_RULES: AlertRules = {
  forecast: true,
  runaway: true,
  runawayUsd: null,
  cache: true,
  // From 98% to 88%, the input costs about twice as much.
  cachePoints: 10,
  quiet: true,
  // A week off with both its weekends is a day shorter.
  quietDays: 10,
};

export const DEFAULT_WARN_PERCENT = 80;
