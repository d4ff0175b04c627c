import { type AnyPgColumn, boolean, doublePrecision, index, integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { ReportKind, ReportStatus } from "@/lib/reports/header";
import { instant, safeJson, safeText } from "../columns";
import { authorId, entity } from "./auth";

export const reports = pgTable(
  "reports",
  {
    ...entity(),
    /** It decides the types of the input and the result. */
    kind: text().$type<ReportKind>().notNull(),
    /** The report on whose page it is shown, in place of the list. */
    parentId: uuid().references((): AnyPgColumn => reports.id, { onDelete: "cascade" }),
    /** Null takes the name from its dearest trace. */
    title: safeText(),
    status: text().$type<ReportStatus>().notNull().default("queued"),
    reason: safeText(),
    /** From 0 to 1. */
    progress: doublePrecision().notNull().default(0),
    /** How many traces, episodes, steps or arms it covers. */
    size: integer().notNull().default(0),
    /** Rises each time that it is refreshed or goes on, so that an earlier job cannot write over a later one. */
    revision: integer().notNull().default(0),
    /** It covers generated traces, and no others. */
    generated: boolean().notNull().default(false),
    /** It was made from the sample data, and goes with it. */
    sample: boolean().notNull().default(false),
    input: safeJson<object>().notNull(),
    /** Written a part at a time. The last figures stay while a refresh runs. */
    result: safeJson<object>().notNull().default({}),
    createdBy: authorId(),
    /** When its work was last enqueued, or a worker last said that it was at it. */
    touchedAt: instant().notNull().defaultNow(),
    /** When its work last ended, however it ended. */
    finishedAt: instant(),
    /** When its figures were written. */
    computedAt: instant(),
  },
  (table) => [index().on(table.workspaceId, table.createdAt), index().on(table.parentId)],
);

/** The column that ties a row to its report, with which it is deleted. */
export const reportId = () => uuid().references(() => reports.id, { onDelete: "cascade" });
