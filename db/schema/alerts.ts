import { index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { AlertKind, AlertRules, Delivery, Figures } from "@/lib/reports/alerts";
import { instant, safeJson, safeText } from "../columns";
import { entity, workspaceId } from "./auth";

/** It holds no text of a trace, since it is sent to other hosts and outlives that text. */
export const alerts = pgTable(
  "alerts",
  {
    ...entity(),
    kind: text().$type<AlertKind>().notNull(),
    title: safeText().notNull(),
    detail: safeText().notNull(),
    /** The page that explains it. */
    path: safeText().notNull(),
    figures: safeJson<Figures>().notNull(),
    dismissedAt: instant(),
    /** Null if there was no webhook. */
    delivery: text().$type<Delivery>(),
    deliveryError: safeText(),
  },
  (table) => [index().on(table.workspaceId, table.createdAt)],
);

/** What has been said, and is not to be said again before `until`. */
export const alertMarks = pgTable(
  "alert_marks",
  { workspaceId: workspaceId(), key: text().notNull(), until: instant().notNull() },
  (table) => [primaryKey({ columns: [table.workspaceId, table.key] })],
);

export const alertRules = pgTable("alert_rules", {
  workspaceId: workspaceId().primaryKey(),
  rules: safeJson<Partial<AlertRules>>().notNull(),
});

export const webhooks = pgTable("webhooks", {
  workspaceId: workspaceId().primaryKey(),
  origin: safeText().notNull(),
  /** The whole address, which for Slack is the credential, and the signing secret. */
  sealed: text().notNull(),
  /** Where its author had the app open. Links lead there unless TURNWEIGH_URL is set. */
  appOrigin: safeText().notNull(),
});
