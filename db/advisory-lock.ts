import { sql } from "drizzle-orm";
import type { Db } from "./types";

/** Makes transactions that name the same key run one after another, across processes. */
export async function takeTurn(tx: Db, key: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${key}, 0))`);
}
