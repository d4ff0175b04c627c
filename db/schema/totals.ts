// Triggers add a row to these tables for each change to `traces` and `trace_spend`, negative for what went. Writers only
// insert, so none waits for another, and any sum is exact at once. `foldTotals` later makes fewer rows of them.
// Sums are decimals, so that what is taken away cancels what was added. Null stays "unknown": the traces or buckets of
// one row either all have a figure or all lack it.
import { boolean, index, integer, numeric, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant, safeJson } from "../columns";
import { workspaceId } from "./auth";

/** What the traces of a row share. The ids have no foreign keys, since a row can outlive what it names. */
const shared = () => ({
  workspaceId: workspaceId(),
  generated: boolean().notNull(),
  format: text().notNull(),
  personId: uuid(),
  projectId: uuid(),
  tags: safeJson<Record<string, string>>(),
});

const sums = () => ({
  calls: numeric().notNull(),
  inputTokens: numeric(),
  cacheReadTokens: numeric(),
  outputTokens: numeric(),
  costUsd: numeric(),
  unpricedCalls: numeric().notNull(),
  undercountCalls: numeric().notNull(),
  undercountUsd: numeric().notNull(),
});

/**
 * Sums of `trace_spend`. A row never reaches over UTC's midnight. The rows of any one grain, with the changes, hold all
 * the spend once.
 */
export const spendTotals = pgTable(
  "spend_totals",
  {
    ...shared(),
    model: text(),
    /** Which of the person, project, model and tags it tells apart. The others are null. A change has all four. */
    grain: text({ enum: ["change", "all", "personId", "projectId", "model", "tags"] })
      .notNull()
      .default("change"),
    /** As of the seats and the time zone that `seatsDigest` stands for. A change has neither. */
    isOnSeat: boolean(),
    seatsDigest: text(),
    /** Of its first and its last bucket. */
    at: instant(),
    lastAt: instant(),
    /** How many buckets it stands for. */
    count: integer().notNull(),
    ...sums(),
    cacheWriteTokens: numeric(),
    callsWithoutUsage: numeric().notNull(),
  },
  (table) => [index().on(table.workspaceId, table.grain, table.at)],
);

/** Sums of `traces`, over all time. */
export const traceTotals = pgTable(
  "trace_totals",
  {
    ...shared(),
    isFolded: boolean().notNull().default(false),
    models: safeJson<string[]>().notNull(),
    priceRevision: integer().notNull(),
    hasUnpricedCalls: boolean().notNull(),
    /** How many traces it stands for. */
    count: integer().notNull(),
    ...sums(),
    apartCalls: numeric().notNull(),
    apartUsd: numeric().notNull(),
    /** Of a hash of each trace's version, person, project and tags. */
    digest: numeric().notNull(),
  },
  (table) => [index().on(table.workspaceId)],
);
