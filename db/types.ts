import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";
import type { ConstructorOptions } from "pg-boss";

/**
 * The database or a transaction, on either driver. The embedded database has one connection, so inside a transaction
 * a query on the outer handle waits for ever.
 */
export type Db = PgDatabase<PgQueryResultHKT>;

/** An open database. */
export interface Connection {
  db: Db;
  /** How the job queue reaches the same database. */
  queueOptions: ConstructorOptions;
  close(): Promise<void>;
}
