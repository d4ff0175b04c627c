import { drizzle } from "drizzle-orm/postgres-js";
import { migrate } from "drizzle-orm/postgres-js/migrator";
import postgres from "postgres";
import type { Connection } from "./types";

const QUIET = { onnotice: () => {} };

export async function openServer(url: string, migrationsFolder: string): Promise<Connection> {
  await migrateAlone(url, migrationsFolder);
  const client = postgres(url, QUIET);
  return {
    db: drizzle({ client, casing: "snake_case" }),
    queueOptions: { connectionString: url, max: 3 },
    close: () => client.end({ timeout: 5 }),
  };
}

/** Processes that start together take turns. The lock ends with its connection. */
async function migrateAlone(url: string, migrationsFolder: string): Promise<void> {
  const client = postgres(url, { ...QUIET, max: 1 });
  try {
    await client`select pg_advisory_lock(hashtext('turnweigh migrations'))`;
    await migrate(drizzle({ client }), { migrationsFolder });
  } finally {
    await client.end();
  }
}
