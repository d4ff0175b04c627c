import { randomUUID } from "node:crypto";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import postgres from "postgres";
import { inject } from "vitest";
import { openEmbedded } from "@/db/embedded";
import { migrate, readMigrations } from "@/db/migrate";
import { openServer } from "@/db/server";
import type { Connection } from "@/db/types";
import { template } from "../template";

export const MIGRATIONS = path.resolve(import.meta.dirname, "../../drizzle");

/** An empty, migrated database: an embedded one, or a new one on the `postgres` project's server. */
export const openTestDatabase = () => openDatabase("migrated", ({ db }) => migrate(db, readMigrations(MIGRATIONS)));

export const openBlankDatabase = (thread?: string) => openDatabase("blank", async () => {}, thread);

async function openDatabase(
  name: string,
  prepare: (connection: Connection) => Promise<void>,
  thread?: string,
): Promise<Connection> {
  const serverUrl = inject("postgresUrl");
  if (serverUrl) {
    const connection = await createOnServer(serverUrl);
    await prepare(connection);
    return connection;
  }
  const original = await template(name, async (folder) => {
    const connection = await openEmbedded(folder, { syncs: false });
    await prepare(connection);
    await connection.close();
  });
  const folder = await mkdtemp(path.join(tmpdir(), "turnweigh-db-"));
  await cp(original, folder, { recursive: true });
  const connection = await openEmbedded(folder, { syncs: false, thread });
  return { ...connection, close: () => connection.close().then(() => rm(folder, { recursive: true })) };
}

async function createOnServer(serverUrl: string): Promise<Connection> {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const admin = postgres(serverUrl, { max: 1 });
  await admin`create database ${admin(name)}`;
  const connection = await openServer(Object.assign(new URL(serverUrl), { pathname: name }).href);
  return {
    ...connection,
    async close() {
      await connection.close();
      await admin`drop database ${admin(name)} with (force)`;
      await admin.end();
    },
  };
}
