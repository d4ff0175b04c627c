import { boolean, date, doublePrecision, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { Plan } from "@/lib/engine/plan/shape";
import { instant, safeJson, safeText } from "../columns";
import { workspaceId } from "./auth";

/** The state of each answer that a workspace keeps up to date with its logs. */
export const standings = pgTable(
  "standings",
  {
    workspaceId: workspaceId(),
    subject: text({ enum: ["plan", "changes"] }).notNull(),
    /** What it was last worked out from, or failed on. */
    basis: safeJson<unknown>(),
    isRunning: boolean().notNull(),
    finishedAt: instant(),
    error: safeText(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.subject] })],
);

/** The plan for a workspace's latest logs. It names traces by id alone. */
export const currentPlans = pgTable("current_plans", {
  workspaceId: workspaceId().primaryKey(),
  generated: boolean().notNull(),
  from: date().notNull(),
  to: date().notNull(),
  traces: integer().notNull(),
  /** The part of their cost that subscriptions paid for. */
  seatValueUsd: doublePrecision().notNull(),
  plan: safeJson<Plan>().notNull(),
});
