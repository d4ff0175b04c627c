import type { SQL } from "drizzle-orm";
import type { Db } from "./types";

/** The rows of a statement that the query builder cannot express. Each driver wraps them in its own way. */
export async function rowsOf<Row>(db: Db, statement: SQL): Promise<Row[]> {
  const result = (await db.execute(statement)) as Row[] | { rows: Row[] };
  return Array.isArray(result) ? result : result.rows;
}
