import { sql } from "drizzle-orm";
import { afterEach, beforeEach, describe, expect, inject, test, vi } from "vitest";
import { startVacuuming } from "@/db/embedded-vacuum";
import { rowsOf } from "@/db/raw";
import type { Connection } from "@/db/types";
import { openBlankDatabase } from "./databases";

describe.skipIf(inject("postgresUrl"))("the embedded database's upkeep", () => {
  let connection: Connection;
  let stop: () => Promise<void>;
  const onError = vi.fn();
  const run = (text: string) => rowsOf(connection.db, sql.raw(text));
  const bytes = async () => (await run(`select pg_total_relation_size('"Logs"')::int as bytes`))[0].bytes;
  const store = (id: number) => run(`insert into "Logs" values (${id}, repeat('x', 4000000))`);

  beforeEach(async () => {
    connection = await openBlankDatabase();
    await run(`create table "Logs" (id int, content text storage external)`);
  });
  afterEach(async () => {
    await stop();
    await connection.close();
    expect(onError).not.toHaveBeenCalled();
  });

  test("a log that is replaced again and again does not fill the disk", async () => {
    stop = await startVacuuming(connection.db, onError, 5);
    await store(0);
    const one = await bytes();
    for (let id = 1; id <= 5; id++) {
      await store(id);
      await run(`delete from "Logs" where id < ${id}`);
      await run("select pg_stat_force_next_flush()");
      const dead = `select pg_stat_get_dead_tuples(reltoastrelid)::int as rows from pg_class where relname = 'Logs'`;
      await expect.poll(() => run(dead), { timeout: 10_000 }).toEqual([{ rows: 0 }]);
    }
    expect((await bytes()) / one).toBeLessThan(2.5);
    expect(await run(`select id, length(content) from "Logs"`)).toEqual([{ id: 5, length: 4e6 }]);
  });

  test("what was deleted before a start is freed, though its count is lost", async () => {
    await store(0);
    await run(`delete from "Logs"`);
    await run("select pg_stat_force_next_flush()");
    await run("select pg_stat_reset()");
    const before = await bytes();
    stop = await startVacuuming(connection.db, onError);
    expect((await bytes()) / before).toBeLessThan(0.1);
  });

  test("a table that has grown gets statistics", async () => {
    stop = await startVacuuming(connection.db, onError, 5);
    await run(`insert into "Logs" select n % 3, '' from generate_series(1, 2000) as n`);
    const distinct = () => run(`select n_distinct from pg_stats where tablename = 'Logs' and attname = 'id'`);
    await expect.poll(distinct, { timeout: 10_000 }).toEqual([{ n_distinct: 3 }]);
  });
});
