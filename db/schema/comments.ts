import { sql } from "drizzle-orm";
import { check, index, pgTable, uuid } from "drizzle-orm/pg-core";
import { createdAt, safeText } from "../columns";
import { armComparisons } from "./arm-comparisons";
import { authorId, workspaceId } from "./auth";
import { comparisons } from "./comparisons";
import { reviews } from "./reviews";
import { runs } from "./runs";

/** Each kind of subject has its own column, so that a comment is deleted with its subject. */
export const comments = pgTable(
  "comments",
  {
    id: uuid().primaryKey().defaultRandom(),
    workspaceId: workspaceId(),
    reviewId: uuid().references(() => reviews.id, { onDelete: "cascade" }),
    comparisonId: uuid().references(() => comparisons.id, { onDelete: "cascade" }),
    runId: uuid().references(() => runs.id, { onDelete: "cascade" }),
    armComparisonId: uuid().references(() => armComparisons.id, { onDelete: "cascade" }),
    body: safeText().notNull(),
    createdBy: authorId(),
    createdAt: createdAt(),
  },
  (table) => [
    check(
      "comments_one_subject",
      sql`num_nonnulls(${table.reviewId}, ${table.comparisonId}, ${table.runId}, ${table.armComparisonId}) = 1`,
    ),
    index().on(table.reviewId),
    index().on(table.comparisonId),
    index().on(table.runId),
    index().on(table.armComparisonId),
  ],
);
