import { z } from "zod";
import type { traces } from "@/db/schema/traces";
import { wholeCostUsd } from "@/lib/engine/billing/spend";
import { count, instant, usage, usd } from "@/lib/reports/schemas/common";

const text = z.string().nullable();

export const traceBody = z.object({
  id: z.uuid(),
  name: z.string().describe("The name of its file."),
  title: text,
  format: z.string(),
  sessionId: text,
  project: text.describe("The folder or name that the log gives."),
  repository: text.describe("The git remote, as host/owner/name."),
  projectId: z.uuid().nullable(),
  personId: z.uuid().nullable(),
  machine: text,
  branch: text,
  taskId: text,
  outcome: z.number().nullable().describe("From 0 (failed) to 1 (solved), as attached or else as logged."),
  tags: z.record(z.string(), z.string()),
  generated: z.boolean().describe("It is sample data."),
  keptText: z.enum(["all", "some", "none"]).nullable().describe("How much of its text it has. Null if it had none."),
  models: z.array(z.string()),
  calls: count,
  copiedCalls: count.describe("Calls copied from another log. They count there, and in no figure here."),
  recorded: z
    .object({ ...usage, cacheRead: usage.cacheRead.nullable(), cacheWrite: usage.cacheWrite.nullable() })
    .nullable()
    .describe("What the file logged, with no estimate mixed in."),
  peakPrompt: count.nullable(),
  costUsd: usd.describe("Null if any of its usage has no price."),
  pricedUsd: usd.describe("The cost of the calls that have a price. Totals add this up."),
  unpricedCalls: count,
  undercountCalls: count.describe("Calls whose logged output is a lower bound, which makes the cost one too."),
  undercountUsd: count.describe("Estimated from their text: what the cost lacks."),
  loggedCostUsd: z.number().nullable().describe("The cost that the log itself states."),
  warnings: z.array(z.string()),
  startedAt: instant.nullable(),
  endedAt: instant.nullable(),
  createdAt: instant,
});

export function toTraceBody(row: Omit<typeof traces.$inferSelect, "searchText">): z.input<typeof traceBody> {
  const { inputTokens: input, cacheReadTokens: cacheRead, cacheWriteTokens: cacheWrite, outputTokens: output } = row;
  const recorded = input === null || output === null ? null : { input, cacheRead, cacheWrite, output };
  return { ...row, recorded, costUsd: wholeCostUsd(row), pricedUsd: row.costUsd, peakPrompt: row.peakPromptTokens };
}

export const uploadBody = z.object({
  files: z.array(
    z.discriminatedUnion("status", [
      z.object({
        name: z.string(),
        status: z.enum(["skipped", "failed"]).describe("A skipped file is no trace."),
        error: z.string(),
      }),
      z.object({
        name: z.string(),
        status: z.enum(["imported", "updated", "duplicate"]),
        calls: count.optional().describe("Those that this file holds."),
        traces: z
          .array(z.object({ id: z.uuid(), calls: count, costUsd: usd, warnings: z.array(z.string()) }))
          .describe("Its traces, with the figures of all their files so far."),
      }),
    ]),
  ),
});
