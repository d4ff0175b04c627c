// The embedded database has no autovacuum. Without this, it would never reuse the space of a replaced or deleted row,
// and would plan its queries without statistics.
import { setTimeout as sleep } from "node:timers/promises";
import { type SQL, sql } from "drizzle-orm";
import { givingWay } from "./giving-way";
import { rowsOf } from "./raw";
import type { Db } from "./types";

const EVERY_MS = 10_000;

/** Pages wait for each statement, so a large table is not left until a fifth of it has changed. */
const isMany = (rows: SQL) => sql`${rows} > least(1000 + reltuples / 5, 20000)`;
const IS_LARGE = sql`pg_relation_size(oid) > 1e6`;

/** Which tables are to be vacuumed and analysed. A start forgets the counts of changes. */
const DUE = {
  atStart: { vacuums: IS_LARGE, analyzes: IS_LARGE },
  later: {
    vacuums: isMany(sql`pg_stat_get_dead_tuples(oid) + pg_stat_get_ins_since_vacuum(oid)`),
    analyzes: isMany(sql`pg_stat_get_mod_since_analyze(oid)`),
  },
};

async function tidy(db: Db, due: typeof DUE.later, signal: AbortSignal): Promise<void> {
  const tables = await rowsOf<{ name: string; vacuums: boolean; analyzes: boolean }>(
    db,
    sql`select * from (
        select oid::regclass::text as name, ${due.vacuums} as vacuums,
          relnamespace::regnamespace::text !~ '^pg_' and ${due.analyzes} as analyzes
        from pg_class where relkind in ('r', 't')
      ) as tables where vacuums or analyzes`,
  );
  for (const { name, vacuums, analyzes } of tables) {
    if (signal.aborted) return;
    // A table's large values are listed as a table of their own.
    if (vacuums) await db.execute(sql.raw(`vacuum (process_toast false) ${name}`));
    if (analyzes) await db.execute(sql.raw(`analyze ${name}`));
  }
}

/** Catches up before anything is served, and then keeps up. Gives the way to stop. */
export async function startVacuuming(db: Db, onError: (error: unknown) => void, everyMs = EVERY_MS) {
  const stopping = new AbortController();
  const { signal } = stopping;
  // A tenth of the usual sample.
  await db.execute(sql`set default_statistics_target = 10`);
  await tidy(db, DUE.atStart, signal).catch(onError);
  async function keepUp() {
    while (await sleep(everyMs, true, { signal, ref: false }).catch(() => false))
      await tidy(givingWay(db), DUE.later, signal).catch(onError);
  }
  const running = keepUp();
  return () => {
    stopping.abort();
    return running;
  };
}
