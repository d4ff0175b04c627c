import { z } from "zod";
import { planSchema } from "@/lib/engine/plan/shape";
import { MISS_KINDS } from "@/lib/engine/replay/profile/miss-causes";
import { count, range, share, usd } from "./common";
import { judgement } from "./comparison";

const period = z.object({ from: z.string(), to: z.string() });
const portion = z.object({ calls: count, tokens: count, usd: count });
/** For a tool, `calls` is how often it was used. */
const rows = z.array(z.object({ label: z.string(), usd, calls: count }));
/** One agent's traces in one project. */
const group = z.object({ agent: z.string(), project: z.string().nullable() });
/** What a group spent on one side of a decision's date, and the model with the most spend. */
const side = period.extend({ usd: count, calls: count, traces: count, model: z.string().nullable() });

const filters = z.array(
  z.object({ dimension: z.enum(["project", "agent", "model", "person", "team", "tag"]), label: z.string() }),
);

const decision = z.object({
  choice: z.enum(["adopt", "try", "reject"]),
  setting: z.string(),
  owner: z.string(),
  day: z.string(),
});

const finding = z.object({
  kind: z.enum(["long-context", ...MISS_KINDS, "duplicate", "oversized", "reread"]),
  usd: count,
  count: count.describe("Of tool results for duplicate and oversized, and otherwise of calls."),
  traces: count,
  /** The traces where it cost most, each with its dearest step. */
  places: z.array(z.object({ trace: z.string(), thread: count, step: count, usd: count })),
});

const groupSearch = z.discriminatedUnion("status", [
  z.object({ status: z.enum(["running", "none"]) }),
  z.object({ status: z.literal("done"), verdict: judgement, builtIn: z.boolean() }),
]);

export const reviewReport = z.object({
  version: z.literal(1),
  period: period.extend({ timeZone: z.string().optional().describe("UTC without one.") }),
  filters,
  generated: z.boolean(),
  prices: z
    .object({ discount: count.nullable(), overrides: count.nullable(), catalogue: z.string().optional() })
    .describe("Null where a link or an export leaves the workspace's own rates out."),
  cash: z
    .object({
      seatValueUsd: count.describe("The part of the spend that subscriptions cover."),
      seatFeesUsd: usd.describe("What they cost in the period. Null under a filter that cannot divide a seat."),
      runRate: z
        .object({ monthlyUsd: usd, seatFeesUsd: usd, days: count, whyNone: z.string().nullable() })
        .describe("For a month, as at the period's end: what is paid by the token, and for seats."),
    })
    .optional(),
  /** Of the calls that have both usage and a price. Null if there is none. */
  spendUsd: usd,
  previousUsd: usd,
  traces: count,
  cacheHitRate: share,
  /** Only recorded calls are spend. `nested` are sub-agents' calls that it lacks, in a report without `apart`. */
  coverage: z.object({ recorded: portion, estimated: portion, unpriced: portion, undated: portion, nested: portion }),
  apart: z
    .object({ nested: portion, side: portion, compaction: portion, telemetry: portion })
    .optional()
    .describe("Parts of the spend."),
  undercount: portion
    .optional()
    .describe("Calls whose logged output is a lower bound, and an estimate of what is missing."),
  inexactCalls: count.optional().describe("Calls priced at standard rates, for want of their own."),
  unread: z.object({ failed: count, skipped: count }).optional().describe("The workspace's files that gave no trace."),
  series: z.object({ unit: z.enum(["day", "week", "month"]), bars: z.array(period.extend({ usd: count })) }),
  /** Each adds up to the spend. */
  breakdowns: z.object({
    project: rows,
    agent: rows,
    model: rows,
    person: rows,
    team: rows.optional(),
    tag: rows,
    tool: rows,
  }),
  dearest: rows,
  /** Dearest first. No dollar is in two of them. */
  findings: z.array(finding),
  plan: planSchema
    .nullable()
    .optional()
    .describe(
      "Simulated on the calls that the spend covers. Null if there are none. A trace's id and name are its label.",
    ),
  /** All but those in `groups`. `item` is the id of one in the agent's plan, or null for a decision on a group. */
  decisions: z.array(group.extend({ ...decision.shape, item: z.string().nullable() })).optional(),
  /** Empty where there is a `plan`. `sampled` is how many of a group's traces were searched. */
  groups: z.array(
    group.extend({ usd: count, traces: count, sampled: count, search: groupSearch, decision: decision.nullable() }),
  ),
  /** Only in a report made before changes were followed up. `predictedSaving` is a share of the cost. `filters` are those of the review in which it was decided. */
  followUps: z.array(
    group.extend({ ...decision.shape, filters: filters.optional(), predictedSaving: range, before: side, after: side }),
  ),
});

export const reviewBody = z.object({
  id: z.uuid(),
  title: z.string(),
  report: reviewReport,
  names: z.record(z.string(), z.string()).describe('The text behind each label in the report, such as "Project 1".'),
});
