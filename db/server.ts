import { drizzle } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import type { Connection } from "./types";

export async function openServer(url: string): Promise<Connection> {
  // The driver's own wait between attempts to connect keeps growing, and would outlast a restart of the server.
  const client = postgres(url, { onnotice: () => {}, backoff: () => 0.25 });
  await client`select 1`;
  return {
    db: drizzle({ client, casing: "snake_case" }),
    queueOptions: { connectionString: url, max: 3 },
    close: () => client.end({ timeout: 5 }),
  };
}
