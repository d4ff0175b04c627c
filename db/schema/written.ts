import { sql } from "drizzle-orm";
import { boolean, doublePrecision, index, integer, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import type { Retry } from "@/lib/engine/models/paying";
import { createdAt, instant, partOf, safeJson } from "../columns";
import { workspaceId } from "./auth";
import { conversations } from "./experiments";
import { reportId } from "./reports";
import { traces } from "./traces";

/** Every reply that was paid for, and what was made from it. A row never changes, and goes with its one owner. */
export const writtenTexts = pgTable(
  "written_texts",
  {
    workspaceId: workspaceId(),
    traceId: uuid().references(() => traces.id, { onDelete: "cascade" }),
    conversationId: uuid().references(() => conversations.id, { onDelete: "cascade" }),
    /** A run keeps only the replies of the episodes that it has yet to finish. */
    runId: reportId(),
    ownerId: uuid().notNull().generatedAlwaysAs(sql`coalesce(trace_id, conversation_id, run_id)`),
    key: text().notNull(),
    /** As text: jsonb would refuse some of what a model writes, and reorder keys so that a resumed prompt missed the cache. */
    json: text().notNull(),
    createdAt: createdAt(),
  },
  ({ ownerId, workspaceId, key, traceId, conversationId, runId }) => [
    primaryKey({ columns: [ownerId, key] }),
    index().on(workspaceId, key),
    ...[traceId, conversationId, runId].map((owner) => index().on(owner)),
  ],
);

/** A cap on calls to a model, and what has been spent under it. Its id is that of whatever it pays for. */
export const allowances = pgTable(
  "allowances",
  {
    id: uuid().primaryKey(),
    workspaceId: workspaceId(),
    reportId: reportId(),
    maxUsd: doublePrecision(),
    maxTokens: doublePrecision(),
    /** False for a cap that only warns. */
    stops: boolean().notNull().default(true),
    spentUsd: doublePrecision().notNull().default(0),
    spentTokens: doublePrecision().notNull().default(0),
    calls: integer().notNull().default(0),
    /** Calls whose reply never came. They are counted as spent, at their worst. */
    lostCalls: integer().notNull().default(0),
    /** Counts the holds ever taken, so that a statement can tell that another was taken while it ran. */
    holdsTaken: integer().notNull().default(0),
    /** The calls that are being tried again, by their keys. */
    retries: safeJson<Record<string, Retry>>().notNull().default({}),
  },
  (table) => [index().on(table.reportId)],
);

/** A call under way, at its worst cost. While its process lives, no other makes the same call. */
export const callHolds = pgTable(
  "call_holds",
  {
    id: uuid().primaryKey().defaultRandom(),
    workspaceId: workspaceId(),
    key: text().notNull(),
    allowanceId: partOf(allowances),
    usd: doublePrecision().notNull(),
    tokens: doublePrecision().notNull(),
    aliveUntil: instant().notNull(),
    createdAt: createdAt(),
  },
  (table) => [unique().on(table.workspaceId, table.key), index().on(table.allowanceId)],
);
