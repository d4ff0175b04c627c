import { sql, TransactionRollbackError } from "drizzle-orm";
import type { Db } from "@/db/types";

/** A handle that the app can keep, and that leads into the open transaction while there is one. */
export function undoable(outer: Db) {
  let current = outer;
  return {
    db: new Proxy(outer, { get: (_, key) => current[key], has: (_, key) => key in current }),

    async thenUndo<Result>(attempt: () => Promise<Result>): Promise<Result> {
      let result: Result;
      try {
        await outer.transaction(async (tx) => {
          current = tx;
          result = await attempt();
          tx.rollback();
        });
      } catch (error) {
        if (!(error instanceof TransactionRollbackError)) throw error;
      } finally {
        current = outer;
      }
      return result;
    },
  };
}

async function column(db: Db, query: string) {
  const rows = await db.select({ value: sql`value` }).from(sql.raw(`(${query}) as found (value)`));
  return rows.map(({ value }) => value);
}

/** Every row of every table, and every job, as text. When a key was last used is left out. */
export async function allRows(db: Db): Promise<Set<string>> {
  const tables = await column(db, "select tablename from pg_tables where schemaname = 'public'");
  const selects = tables.map((name) => `select '${name} ' || (to_jsonb(t) - 'last_used_at')::text from "${name}" t`);
  return new Set(
    await column(db, [...selects, "select 'job ' || id || data::text from pgboss.job"].join(" union all ")),
  );
}

/** The rows that the open transaction has removed and added. A changed row is both. */
export async function changesSince(db: Db, before: Set<string>) {
  const [wrote] = await column(db, "select pg_current_xact_id_if_assigned() is not null");
  const after = wrote ? await allRows(db) : before;
  return { removed: [...before].filter((row) => !after.has(row)), added: [...after].filter((row) => !before.has(row)) };
}
