import { mkdir } from "node:fs/promises";
import path from "node:path";
import { lockFolder } from "./folder-lock";
import type { Connection } from "./types";

/** Registers a step of the shutdown. The steps run in reverse order. */
export type Defer = (close: () => Promise<unknown>) => void;

/** Opens the server at `databaseUrl`, or else the embedded database, in a `thread` if given. It does not migrate. */
export async function connect(
  { databaseUrl, dataDir }: { databaseUrl?: string; dataDir: string },
  defer: Defer,
  thread?: string,
): Promise<Connection> {
  const connection = await (databaseUrl ? connectServer(databaseUrl) : connectEmbedded(dataDir, defer, thread));
  defer(connection.close);
  return connection;
}

async function connectServer(url: string): Promise<Connection> {
  const { openServer } = await import("./server");
  return openServer(url).catch((cause) => {
    throw new Error(`Could not open the database at DATABASE_URL: ${cause.message || cause.code}`, { cause });
  });
}

async function connectEmbedded(dataDir: string, defer: Defer, thread?: string): Promise<Connection> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  defer(await lockFolder(dataDir));
  const { openEmbedded } = await import("./embedded");
  return openEmbedded(path.join(dataDir, "postgres"), { thread });
}
