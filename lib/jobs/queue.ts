import { sql } from "drizzle-orm";
import { type DrizzleTransactionLike, fromDrizzle, type JobWithMetadata, PgBoss } from "pg-boss";
import { storableText } from "@/db/columns";
import type { Connection, Db } from "@/db/types";
import { describeError, log } from "@/lib/log";
import type { Context } from "@/lib/services/service";
import type { Job } from "./job";

type Caller = Pick<Context, "workspaceId" | "actor">;
type Envelope = Caller & { data: unknown };

export interface Queue {
  /** The job exists only if `tx` commits. */
  enqueue<Data>(tx: Db, caller: Caller, job: Job<Data>, data: Data, waitSeconds?: number): Promise<void>;
  /** Makes this process take jobs. */
  work(shared: Pick<Context, "threads" | "outbound" | "scorer" | "secret">, concurrency: number): Promise<void>;
  close(): Promise<void>;
}

const failedQueue = (job: Job) => `${job.name}-failed`;

export async function openQueue({ db, queueOptions }: Connection, jobs: Job[]): Promise<Queue> {
  const boss = new PgBoss({ ...queueOptions, schedule: false, superviseIntervalSeconds: 5, monitorIntervalSeconds: 5 });
  boss.on("error", (err) => log.error({ err }, "The job queue met an error"));
  await boss.start();
  for (const job of jobs) {
    await boss.createQueue(failedQueue(job), { heartbeatSeconds: 10, retryLimit: 10, retryBackoff: true });
    // The heartbeat finds dead workers, so the expiry only has to outlast the longest job.
    await boss.createQueue(job.name, {
      heartbeatSeconds: 10,
      expireInSeconds: 12 * 60 * 60,
      retryLimit: 2,
      deadLetter: failedQueue(job),
    });
  }

  const queue: Queue = {
    async enqueue(tx, { workspaceId, actor }, job, data, waitSeconds) {
      const envelope: Envelope = { workspaceId, actor, data };
      // `Db` leaves the shape of a raw result open. pg-boss reads that of either driver.
      await boss.send(job.name, envelope, {
        db: fromDrizzle(tx as DrizzleTransactionLike, sql),
        startAfter: waitSeconds,
      });
    },

    async work(shared, localConcurrency) {
      const contextOf = ({ workspaceId, actor }: Envelope): Context => ({ ...shared, db, queue, workspaceId, actor });
      for (const job of jobs) {
        await boss.work<Envelope>(job.name, { pollingIntervalSeconds: 0.5, localConcurrency }, async (batch) => {
          for (const { data: envelope, signal } of batch) {
            await job.run(contextOf(envelope), job.data.parse(envelope.data), signal).catch((err) => {
              if (!signal.aborted) log.error({ err, job: job.name }, "A job failed");
              // pg-boss stores what is thrown, and `onFailure` shows its message.
              throw new Error(storableText(describeError(err).message));
            });
          }
        });
        await boss.work(failedQueue(job), { includeMetadata: true }, async (batch: JobWithMetadata<Envelope>[]) => {
          for (const failed of batch) {
            await job.onFailure(contextOf(failed.data), job.data.parse(failed.data.data), failureMessage(failed));
          }
        });
      }
    },

    close: () => boss.stop({ timeout: 2_000 }),
  };
  return queue;
}

function failureMessage({ sourceOutput }: JobWithMetadata<Envelope>): string {
  const message = sourceOutput && "message" in sourceOutput ? sourceOutput.message : null;
  return typeof message === "string" ? message : "The worker stopped before it finished.";
}
