import { doublePrecision, index, integer, pgTable, primaryKey } from "drizzle-orm/pg-core";
import type { DearCall } from "@/lib/engine/billing/buckets";
import { instant, partOf, safeJson, safeText, tokens } from "../columns";
import { workspaceId } from "./auth";
import { traces } from "./traces";

/** The `Bucket`s of each trace's current version, at the prices of the trace's row. */
export const traceSpend = pgTable(
  "trace_spend",
  {
    workspaceId: workspaceId(),
    traceId: partOf(traces),
    position: integer().notNull(),
    model: safeText(),
    /** The start of the quarter of an hour. Null for calls without a date. */
    at: instant(),
    calls: integer().notNull(),
    inputTokens: tokens().notNull(),
    cacheReadTokens: tokens(),
    cacheWriteTokens: tokens(),
    outputTokens: tokens().notNull(),
    costUsd: doublePrecision(),
    unpricedCalls: integer().notNull(),
    callsWithoutUsage: integer().notNull(),
    undercountCalls: integer().notNull(),
    undercountUsd: doublePrecision().notNull(),
    dearest: safeJson<DearCall[]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.traceId, table.position] }), index().on(table.workspaceId, table.at)],
);
