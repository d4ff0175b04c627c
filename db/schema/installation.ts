import { sql } from "drizzle-orm";
import { boolean, check, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";

/** Its one row holds what all processes on this database must agree on. */
export const installation = pgTable(
  "installation",
  { only: boolean().primaryKey().default(true), secretFingerprint: text().notNull() },
  (table) => [check("installation_one_row", sql`${table.only}`)],
);

/** The jobs that were unfinished when a backup was made. They wait here from its restore until a queue opens. */
export const restoredJobs = pgTable("restored_jobs", {
  id: uuid().primaryKey().defaultRandom(),
  queue: text().notNull(),
  envelope: jsonb().notNull(),
});
