import { sql } from "drizzle-orm";
import { type DrizzleTransactionLike, fromDrizzle, type JobWithMetadata, PgBoss } from "pg-boss";
import { givingWay } from "@/db/giving-way";
import { restoredJobs } from "@/db/schema/installation";
import type { Connection, Db } from "@/db/types";
import { log } from "@/lib/server/log";
import type { Queue } from "@/lib/server/services/jobs";
import type { Context } from "@/lib/server/services/service";
import { ATTEMPTS, attempt, type Envelope, reportFailure } from "./attempt";
import type { Job } from "./job";

export interface WorkQueue extends Queue {
  /** Makes this process take jobs. */
  work(shared: Pick<Context, "threads" | "outbound" | "scorer" | "secret">, concurrency: number): Promise<void>;
  /** Gives running jobs a moment to end, and hands the others back. */
  close(): Promise<void>;
}

/** How soon the queue acts. */
const PACE = {
  /** A new job wakes a worker, which otherwise finds it at its next poll. */
  notify: false,
  retrySeconds: 1,
  /** Between searches for the jobs of workers that have died. */
  superviseSeconds: 5,
  /** No job is put off for longer. */
  longestWaitSeconds: Infinity,
};
export type Pace = typeof PACE;
const POLL = { pollingIntervalSeconds: 0.5, notifyPollingIntervalSeconds: 0.5 };
const SLOW_POLL = { pollingIntervalSeconds: 3, notifyPollingIntervalSeconds: 3 };
const HEARTBEAT = { heartbeatSeconds: 10 };
const REFRESH = { heartbeatRefreshSeconds: 2 };
const FINISH_MS = 2_000;
const CLOSE_MS = 7_000;

const failedQueue = (job: Job) => `${job.name}-failed`;

/** `Db` leaves the shape of a raw result open. pg-boss reads that of either driver. */
const within = (tx: Db) => ({ db: fromDrizzle(tx as DrizzleTransactionLike, sql) });

export async function openQueue({ db, queueOptions }: Connection, jobs: Job[], pace = PACE): Promise<WorkQueue> {
  const boss = new PgBoss({
    ...queueOptions,
    schedule: false,
    useListenNotify: pace.notify,
    superviseIntervalSeconds: pace.superviseSeconds,
    monitorIntervalSeconds: pace.superviseSeconds,
  });
  boss.on("error", logQueueErrors());
  await boss.start();
  for (const job of jobs) {
    await boss.createQueue(failedQueue(job), { ...HEARTBEAT, retryLimit: 10, retryBackoff: true });
    // The heartbeat finds dead workers, so the expiry only has to outlast the longest job.
    await boss.createQueue(job.name, {
      ...HEARTBEAT,
      expireInSeconds: 12 * 60 * 60,
      retryLimit: ATTEMPTS - 1,
      retryDelay: pace.retrySeconds,
      notify: pace.notify,
      deadLetter: failedQueue(job),
    });
  }
  await enqueueRestored(boss, db, jobs);

  const groupOf = (name: string, data: object) =>
    jobs.some((job) => job.name === name && job.inTurn) && "id" in data && { group: { id: String(data.id) } };

  /** pg-boss counts every start as an attempt, so a new job with the attempts that were left takes this one's place. */
  const handBack = (held: JobWithMetadata<Envelope>) =>
    db.transaction(async (tx) => {
      const { affected } = await boss.complete(held.name, held, null, within(tx));
      const retryLimit = held.retryLimit - held.retryCount;
      if (affected > 0)
        await boss.send(held.name, held.data, { ...within(tx), ...groupOf(held.name, held.data.data), retryLimit });
    });

  const stopping = new AbortController();
  const queue: WorkQueue = {
    async enqueue(tx, { workspaceId, actor }, job, data, waitSeconds = 0) {
      const envelope: Envelope = { workspaceId, actor, data };
      const startAfter = Math.min(waitSeconds, pace.longestWaitSeconds);
      await boss.send(job, envelope, { ...within(tx), ...groupOf(job, data), startAfter });
    },

    async enqueueOnce(tx, { workspaceId, actor }, job, data, { key, seconds, atEnd }) {
      const envelope: Envelope = { workspaceId, actor, data };
      const startAfter = atEnd ? Math.min(seconds, pace.longestWaitSeconds) : 0;
      // A turn must not outlast the wait, or what comes late in it would be missed.
      const singletonSeconds = atEnd ? Math.floor(startAfter) : seconds;
      await boss.send(job, envelope, {
        ...within(tx),
        startAfter,
        singletonSeconds,
        singletonKey: `${workspaceId} ${key}`,
      });
    },

    async work(shared, localConcurrency) {
      const contextOf = ({ workspaceId, actor }: Envelope): Context => ({
        ...shared,
        db: givingWay(db),
        queue,
        workspaceId,
        actor,
      });
      const options = { ...REFRESH, includeMetadata: true } as const;
      for (const job of jobs) {
        const eager = {
          ...options,
          ...POLL,
          ...(job.unhurried && SLOW_POLL),
          localConcurrency,
          localGroupConcurrency: 1,
        };
        await boss.work(job.name, eager, async (batch: JobWithMetadata<Envelope>[]) => {
          for (const held of batch) await attempt(job, contextOf(held.data), held, stopping.signal, handBack);
        });
        await boss.work(failedQueue(job), options, async (batch: JobWithMetadata<Envelope>[]) => {
          for (const failed of batch) await reportFailure(job, contextOf(failed.data), failed);
        });
      }
    },

    async close() {
      const finish = setTimeout(() => stopping.abort(), FINISH_MS);
      await boss.stop({ timeout: CLOSE_MS }).finally(() => clearTimeout(finish));
    },
  };
  return queue;
}

/** While the database is away, every slot of every queue fails twice a second. */
function logQueueErrors() {
  let quietUntil = 0;
  return (err: unknown) => {
    if (Date.now() < quietUntil) return;
    quietUntil = Date.now() + 5_000;
    log.error({ err }, "The job queue met an error");
  };
}

/** The original may have gone on after the backup was made, so a job that can spend money is not run again. */
function enqueueRestored(boss: PgBoss, db: Db, jobs: Job[]): Promise<void> {
  const failure = "It was unfinished in the backup from which this server was restored. Start it again.";
  return db.transaction(async (tx) => {
    for (const { queue, envelope } of await tx.delete(restoredJobs).returning()) {
      const job = jobs.find((job) => queue === job.name || queue === failedQueue(job));
      if (!job) continue;
      if (queue === job.name && !job.canSpend) await boss.send(queue, envelope as Envelope, within(tx));
      else await boss.send(failedQueue(job), { ...(envelope as Envelope), failure }, within(tx));
    }
  });
}
