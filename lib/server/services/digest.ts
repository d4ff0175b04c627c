import { type SQLWrapper, sql } from "drizzle-orm";

/** A field that is the same for the same rows, in any order. Null without rows. */
export const digestOf = (...columns: SQLWrapper[]) => ({
  digest: sql<string | null>`sum(hashtextextended(row(${sql.join(columns, sql`, `)})::text, 0))::text`,
});
