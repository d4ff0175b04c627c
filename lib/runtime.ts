import { mkdir } from "node:fs/promises";
import { availableParallelism } from "node:os";
import path from "node:path";
import { lockFolder } from "@/db/folder-lock";
import type { Connection, Db } from "@/db/types";
import { deriveSetupToken, storedSecret } from "./auth/secret";
import { openQueue, type Queue } from "./jobs/queue";
import { JOBS } from "./jobs/registry";
import { openThreads, type Threads } from "./jobs/threads";
import { createOutbound, type Outbound } from "./models/outbound";
import { type LocalScorer, openScorer } from "./pruning/scorer";
import type { Settings } from "./settings";

/** What a process has exactly one of. */
export interface Runtime {
  settings: Settings;
  db: Db;
  queue: Queue;
  threads: Threads;
  outbound: Outbound;
  scorer: LocalScorer;
  secret: string;
  /** What the first visitor must enter, if other machines can reach the server. */
  setupToken: string | null;
}

/** Registers a step of the shutdown. The steps run in reverse order. */
export type Defer = (close: () => Promise<unknown>) => void;

/** Opens and migrates the database, and starts taking jobs. */
export async function openRuntime(
  settings: Settings,
  files: { migrations: string; thread: string; scoring: string },
  defer: Defer,
): Promise<Runtime> {
  if (!settings.databaseUrl || !settings.secret) await mkdir(settings.dataDir, { recursive: true, mode: 0o700 });
  const connection = await connect(settings, files.migrations, defer);
  defer(connection.close);

  // Jobs have a pool of their own, so a page never waits behind one. A browser sends two uploads at a time, which
  // leaves a third thread for pages.
  const cores = availableParallelism();
  const jobSlots = Math.max(2, cores - 1);
  const threads = openThreads(files.thread, { minThreads: 1, maxThreads: Math.max(3, cores) });
  // A run holds its thread for as long as its models take, so each kind of job has its share.
  const jobThreads = openThreads(files.thread, { minThreads: 0, maxThreads: jobSlots * JOBS.length });
  defer(() => Promise.all([threads.close(), jobThreads.close()]));

  const secret = settings.secret ?? (await storedSecret(settings.dataDir));
  const outbound = createOutbound(settings.outbound);
  const scorer = openScorer(files.scoring, settings.llmlingua);
  defer(scorer.close);
  const queue = await openQueue(connection, JOBS);
  defer(queue.close);
  await queue.work({ threads: jobThreads, outbound, scorer, secret }, jobSlots);

  const setupToken = settings.exposed ? deriveSetupToken(secret) : null;
  return { settings, db: connection.db, queue, threads, outbound, scorer, secret, setupToken };
}

export async function connect(
  { databaseUrl, dataDir }: Settings,
  migrations: string,
  defer: Defer,
): Promise<Connection> {
  if (databaseUrl) {
    const { openServer } = await import("@/db/server");
    return openServer(databaseUrl, migrations).catch((cause) => {
      throw new Error(`Could not open the database at DATABASE_URL: ${cause.message || cause.code}`, { cause });
    });
  }
  defer(await lockFolder(dataDir));
  const { openEmbedded } = await import("@/db/embedded");
  return openEmbedded(path.join(dataDir, "postgres"), migrations);
}
