import { type SQL, sql } from "drizzle-orm";
import { rowsOf } from "@/db/raw";
import type { Db } from "@/db/types";
import { groupBy } from "@/lib/engine/lists";

export interface Column {
  name: string;
  type: string;
  /** The sequence that numbers it. */
  sequence: string | null;
}

export const commas = (parts: SQL[]) => sql.join(parts, sql`, `);

/** Every table with the columns that can be written, as the database has them. An extension's tables are its own. */
export async function readTables(db: Db): Promise<Map<string, Column[]>> {
  const columns = await rowsOf<Column & { table: string }>(
    db,
    sql`
      select relname as "table", attname as name, format_type(atttypid, atttypmod) as type,
        pg_get_serial_sequence(attrelid::regclass::text, attname) as sequence
      from pg_class join pg_attribute on attrelid = pg_class.oid
      where relnamespace = 'public'::regnamespace and relkind in ('r', 'p') and not relispartition
        and attnum > 0 and not attisdropped and attgenerated = ''
        and not exists (select from pg_depend where objid = pg_class.oid and deptype = 'e')
      order by relname, attnum`,
  );
  return groupBy(columns, ({ table }) => table);
}

/**
 * Lets `load` fill the tables in any order. Adding the foreign keys again checks every row. What the triggers would
 * write is among the rows.
 */
export async function withoutKeysOrTriggers<Result>(tx: Db, load: () => Promise<Result>): Promise<Result> {
  const rules = await rowsOf<{ drop: string; add: string }>(
    tx,
    sql`
      select format('alter table %s drop constraint %I', conrelid::regclass, conname) as "drop",
        format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as "add"
      from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace and conparentid = 0
      union all
      select format('drop trigger %I on %s', tgname, tgrelid::regclass), pg_get_triggerdef(pg_trigger.oid)
      from pg_trigger join pg_class on pg_class.oid = tgrelid
      where not tgisinternal and relnamespace = 'public'::regnamespace`,
  );
  for (const { drop } of rules) await tx.execute(sql.raw(drop));
  const result = await load();
  for (const { add } of rules) await tx.execute(sql.raw(add));
  return result;
}

/** For one transaction, makes a value's text exact and the same on every server, and lifts its limits on time. */
export async function setStandardText(tx: Db): Promise<void> {
  const settings = [
    "datestyle = iso",
    "intervalstyle = postgres",
    "extra_float_digits = 3",
    "bytea_output = hex",
    "statement_timeout = 0",
    "idle_in_transaction_session_timeout = 0",
  ];
  for (const setting of settings) await tx.execute(sql.raw(`set local ${setting}`));
}
