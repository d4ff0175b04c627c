import { availableParallelism } from "node:os";
import { connect, type Defer } from "@/db/connect";
import { startVacuuming } from "@/db/embedded-vacuum";
import { migrate, readMigrations } from "@/db/migrate";
import { createOutbound } from "@/lib/engine/models/outbound";
import { requireSameSecret } from "@/lib/server/auth/same-secret";
import { deriveSetupToken, storedSecret } from "@/lib/server/auth/secret";
import { startClock } from "@/lib/server/jobs/clock";
import { openQueue } from "@/lib/server/jobs/queue";
import { JOBS, ROUTINES } from "@/lib/server/jobs/registry";
import { openThreads } from "@/lib/server/jobs/threads";
import { openScorer } from "@/lib/server/llmlingua/scorer";
import { log } from "@/lib/server/log";
import { startUpgrades } from "@/lib/server/services/upgrades/start";
import type { Settings } from "@/lib/server/settings";
import type { Threads } from "@/lib/server/tasks";
import type { Caller } from "./services/jobs";
import type { Context } from "./services/service";

export type { Defer };

/** What a process has exactly one of. */
export interface Runtime extends Omit<Context, keyof Caller> {
  settings: Settings;
  /** What the first visitor must enter, if other machines can reach the server. */
  setupToken: string | null;
}

/** Opens and migrates the database, and starts taking jobs if it `works`. */
export async function openRuntime(
  settings: Settings,
  files: { migrations: string; thread: string; scoring: string; database: string },
  { works }: { works: boolean },
  defer: Defer,
): Promise<Runtime> {
  const connection = await connect(settings, defer, files.database);
  const { db } = connection;
  await migrate(db, readMigrations(files.migrations));
  const secret = settings.secret ?? (await storedSecret(settings.dataDir));
  await requireSameSecret(db, secret);
  if (!settings.databaseUrl) defer(await startVacuuming(db, (err) => log.error({ err }, "A vacuum failed")));

  // Jobs and imports have pools of their own, at a lower priority, so a page never waits behind one.
  const cores = availableParallelism();
  const { heapMb, jobSlots = Math.max(2, cores - 1) } = settings;
  const background = { minThreads: 0, heapMb, niceIncrement: 10 };
  const pageThreads = openThreads(files.thread, { minThreads: 1, maxThreads: Math.max(3, cores), heapMb });
  // An idle thread collects no garbage, so an import's memory is given back only when its thread ends.
  const importThreads = openThreads(files.thread, {
    ...background,
    maxThreads: Math.max(2, cores - 1),
    idleTimeout: 5_000,
  });
  // A run holds its thread for as long as its models take, so each kind of job has its share.
  const jobThreads = openThreads(files.thread, { ...background, maxThreads: jobSlots * JOBS.length });
  const threads: Threads = {
    ...pageThreads,
    run: (name, input, options) => (options?.background ? importThreads : pageThreads).run(name, input, options),
    close: async () => void (await Promise.all([pageThreads.close(), importThreads.close()])),
  };
  defer(() => Promise.all([threads.close(), jobThreads.close()]));

  const outbound = createOutbound(settings.outbound);
  const scorer = openScorer(files.scoring, settings.llmlingua);
  defer(scorer.close);
  const queue = await openQueue(connection, JOBS);
  defer(queue.close);
  await startUpgrades(db, queue);
  if (works) {
    await queue.work({ threads: jobThreads, outbound, scorer, secret }, jobSlots);
    defer(startClock(db, queue, ROUTINES));
  }

  const setupToken = settings.exposed ? deriveSetupToken(secret) : null;
  return { settings, db, queue, threads, outbound, scorer, secret, setupToken };
}
