import { sql } from "drizzle-orm";
import type { MigrationMeta } from "drizzle-orm/migrator";
import { holdMigrations, lastMigration, migrate } from "@/db/migrate";
import { restoredJobs } from "@/db/schema/installation";
import type { Db } from "@/db/types";
import { type Column, commas, readTables, setStandardText, withoutKeysOrTriggers } from "./catalog";
import { type Header, isRow, madeByNewer, parseMarker, readLines } from "./file";
import type { Tally } from "./write";

const BATCH_CHARACTERS = 2e6;

/**
 * Builds the schema as it was for a verified backup, loads its rows, and then migrates on. It is one transaction, so
 * whatever goes wrong leaves the database empty.
 */
export function restoreBackup(db: Db, file: string, header: Header, migrations: MigrationMeta[]): Promise<Tally> {
  const known = migrations.findIndex(({ folderMillis }) => folderMillis === header.migration);
  if (known === -1) throw madeByNewer(header);
  return db.transaction(async (tx) => {
    await setStandardText(tx);
    await holdMigrations(tx);
    if ((await readTables(tx)).size > 0 || (await lastMigration(tx)) !== null) {
      throw new Error(
        "The database is not empty, so nothing was restored. Use a new data folder or a new database, " +
          "and restore before the first start.",
      );
    }
    await migrate(tx, migrations.slice(0, known + 1));
    const { rows, jobs } = await withoutKeysOrTriggers(tx, () => load(tx, file));
    await migrate(tx, migrations);
    for (const job of jobs) await tx.insert(restoredJobs).values(job);
    // Without statistics, the first queries would be planned as if the tables were empty.
    for (const table of (await readTables(tx)).keys()) await tx.execute(sql`analyze ${sql.identifier(table)}`);
    return { rows, jobs: jobs.length };
  });
}

async function load(tx: Db, file: string) {
  const tables = await readTables(tx);
  const loaded = { rows: 0, jobs: [] as (typeof restoredJobs.$inferInsert)[] };
  let table: Awaited<ReturnType<typeof openTable>> | undefined;
  const lines = readLines(file);
  await lines.next();
  for await (const line of lines) {
    if (table && isRow(line)) {
      loaded.rows++;
      await table.add(line);
      continue;
    }
    await table?.close();
    const marker = parseMarker(line);
    table = "table" in marker ? await openTable(tx, marker.table, columnsOf(tables, marker)) : undefined;
    if ("job" in marker) loaded.jobs.push(marker.job);
  }
  return loaded;
}

function columnsOf(tables: Map<string, Column[]>, { table, columns }: { table: string; columns: string[] }): Column[] {
  return columns.map((name) => {
    const column = tables.get(table)?.find((column) => column.name === name);
    if (!column) throw new Error(`The backup holds ${table}.${name}, which is not Turnweigh's. Nothing was changed.`);
    return column;
  });
}

async function openTable(tx: Db, name: string, columns: Column[]) {
  const table = sql.identifier(name);
  const names = commas(columns.map(({ name }) => sql`${sql.identifier(name)}`));
  const values = commas(columns.map(({ type }, index) => sql.raw(`(value ->> ${index})::${type}`)));
  // The backup also holds any row that a migration has put there.
  await tx.execute(sql`delete from ${table}`);
  let batch = "";

  async function flush(): Promise<void> {
    if (!batch) return;
    // jsonb is parsed once for all columns, but holds at most 256 MB.
    const json = sql.raw(batch.length < 50e6 ? "jsonb" : "json");
    const rows = sql`${json}_array_elements(${`[${batch}]`}::text::${json})`;
    await tx.execute(sql`insert into ${table} (${names}) overriding system value select ${values} from ${rows}`);
    batch = "";
  }

  return {
    async add(row: string): Promise<void> {
      batch += batch ? `,${row}` : row;
      if (batch.length >= BATCH_CHARACTERS) await flush();
    },
    async close(): Promise<void> {
      await flush();
      for (const { name, sequence } of columns) {
        if (sequence)
          await tx.execute(sql`select setval(${sequence}::text, max(${sql.identifier(name)})) from ${table}`);
      }
    },
  };
}
