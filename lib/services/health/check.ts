import { sql } from "drizzle-orm";
import type { Db } from "@/db/types";
import { log } from "@/lib/log";

export async function isDatabaseUp(db: Db): Promise<boolean> {
  try {
    await db.execute(sql`select 1`);
    return true;
  } catch (err) {
    log.error({ err }, "The database did not answer");
    return false;
  }
}
