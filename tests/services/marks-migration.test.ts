import { randomUUID } from "node:crypto";
import { PGlite } from "@electric-sql/pglite";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { expect, onTestFinished, test } from "vitest";

const ANSWERED = "'answered', '{}', '[]'";
const refused = (kind?: string) => `'failed', null, '${JSON.stringify(kind ? [{ kind }] : [])}'`;

test("the traces of conversations that were cut short before are marked from their last call", async () => {
  const client = new PGlite();
  onTestFinished(() => client.close());
  const migrations = readMigrationFiles({ migrationsFolder: "drizzle" }).map(({ sql }) => sql.join("\n"));
  await client.exec(migrations.slice(0, 10).join("\n"));
  // Rows hold only the columns that the migration reads.
  const { rows: required } = await client.query(`select table_name, column_name from information_schema.columns
    where table_name in ('traces', 'conversations', 'conversation_calls') and is_nullable = 'NO'
    and column_name not in ('id', 'conversation_id', 'position')`);
  for (const { table_name, column_name } of required)
    await client.exec(`alter table ${table_name} alter ${column_name} drop not null`);
  await client.exec("set session_replication_role = replica");

  const experimentId = randomUUID();
  const endings = [[refused("over-cap")], [refused()], [refused("provider-failed")], [refused("over-cap"), ANSWERED]];
  for (const [index, calls] of endings.entries()) {
    const id = randomUUID();
    const values = [ANSWERED, ...calls].map((call, position) => `('${id}', ${position}, ${call})`);
    await client.exec(`insert into traces (id, title, tags) values ('${id}', '${index}', '{"arm": "a"}');
      insert into conversations (id, experiment_id, trace_id) values ('${id}', '${experimentId}', '${id}');
      insert into conversation_calls (conversation_id, position, status, answer, flags) values ${values}`);
  }
  await client.exec(migrations[10]);

  const { rows } = await client.query("select tags from traces order by title");
  expect(rows.map(({ tags }) => tags)).toEqual(
    ["over-cap", "unanswered", "provider-failed", undefined].map((ended) => ({
      arm: "a",
      "experiment-id": experimentId,
      ended,
    })),
  );
});
