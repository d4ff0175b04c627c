import { date, index, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import type { Range } from "@/lib/engine/range";
import type { Every } from "@/lib/reports/review/repeat";
import type { Decision, Filter } from "@/lib/reports/review/report";
import { safeJson, safeText } from "../columns";
import { authorId, entity } from "./auth";
import { reportId, reports } from "./reports";

/** A decision on one item of a review's plan. It keeps its own copy of the prediction. */
export const decisions = pgTable(
  "decisions",
  {
    ...entity(),
    reviewId: reportId().notNull(),
    /** As the plan names it. Without an item, a format's id. */
    agent: text().notNull(),
    /** Empty for a decision on a group, which is one format in one project, in a review that had no plan. */
    item: text().notNull().default(""),
    /** The group's. Empty for traces without one. */
    project: safeText().notNull(),
    choice: text().$type<Decision["choice"]>().notNull(),
    spec: text(),
    setting: text().notNull(),
    predictedSaving: safeJson<Range>().notNull(),
    ownerId: authorId(),
    day: date().notNull(),
  },
  (table) => [
    unique("decisions_item").on(table.reviewId, table.agent, table.project, table.item),
    index().on(table.workspaceId),
  ],
);

/** Starts a review after each week or month. */
export const reviewRepeats = pgTable(
  "review_repeats",
  {
    ...entity(),
    every: text().$type<Every>().notNull(),
    title: safeText(),
    filter: safeJson<Filter>().notNull(),
    tagKey: safeText(),
    /** No period that ends by this day is due. */
    doneUntil: date().notNull(),
    lastReviewId: uuid().references(() => reports.id, { onDelete: "set null" }),
    createdBy: authorId(),
  },
  (table) => [index().on(table.workspaceId)],
);
