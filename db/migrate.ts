import { sql } from "drizzle-orm";
import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import { takeTurn } from "./advisory-lock";
import { rowsOf } from "./raw";
import type { Db } from "./types";

/** drizzle-kit's own record, in which a migration is known by the time at which it was generated. */
const APPLIED = "drizzle.__drizzle_migrations";

export function readMigrations(migrationsFolder: string): MigrationMeta[] {
  return readMigrationFiles({ migrationsFolder });
}

export async function hasTable(db: Db, name: string): Promise<boolean> {
  return (await rowsOf(db, sql`select 1 where to_regclass(${name}::text) is not null`)).length > 0;
}

/** Null on a database that Turnweigh has never opened. */
export async function lastMigration(db: Db): Promise<number | null> {
  if (!(await hasTable(db, APPLIED))) return null;
  const [row] = await rowsOf<{ last: number | null }>(
    db,
    sql`select max(created_at)::float8 as last from ${sql.raw(APPLIED)}`,
  );
  return row?.last ?? null;
}

/** Until the transaction ends, no other process migrates. */
export function holdMigrations(tx: Db): Promise<void> {
  return takeTurn(tx, "migrations");
}

/**
 * Applies all that the database lacks, or none. Drizzle's own migrator takes no lock, and cannot join the transaction of
 * a restore.
 */
export function migrate(db: Db, migrations: MigrationMeta[]): Promise<void> {
  return db.transaction(async (tx) => {
    await holdMigrations(tx);
    const last = (await lastMigration(tx)) ?? 0;
    if (migrations.every(({ folderMillis }) => folderMillis < last)) {
      throw new Error("A newer release of Turnweigh has migrated this database. Upgrade this one.");
    }
    const table = sql.raw(APPLIED);
    await tx.execute(sql`create schema if not exists drizzle`);
    await tx.execute(
      sql`create table if not exists ${table} (id serial primary key, hash text not null, created_at bigint)`,
    );
    for (const migration of migrations.filter(({ folderMillis }) => folderMillis > last)) {
      for (const statement of migration.sql) await tx.execute(sql.raw(statement));
      await tx.execute(
        sql`insert into ${table} (hash, created_at) values (${migration.hash}, ${migration.folderMillis})`,
      );
    }
  });
}
