import { addAbortListener } from "node:events";
import type { JobWithMetadata } from "pg-boss";
import { storableText } from "@/db/columns";
import { describeError, log } from "@/lib/server/log";
import type { Context } from "@/lib/server/services/service";
import type { Caller } from "../services/jobs";
import type { Job } from "./job";

/** What the queue stores. `failure` is the cause for a job that is given up without an attempt. */
export type Envelope = Caller & { data: object; failure?: string };
type Held = JobWithMetadata<Envelope>;

export const ATTEMPTS = 3;
/** How long a job has to heed its signal before it is handed back anyway. */
const WIND_UP_MS = 2_000;

/** A job's data holds only ids and numbers. */
function logOf(job: Job, { data: { workspaceId, data } }: Held) {
  return log.child({ job: job.name, workspaceId, data });
}

/** Runs a job once, and rejects if that attempt failed. */
export async function attempt(
  job: Job,
  context: Context,
  held: Held,
  stopping: AbortSignal,
  handBack: (held: Held) => Promise<void>,
): Promise<void> {
  const jobLog = logOf(job, held).child({ attempt: ATTEMPTS - held.retryLimit + held.retryCount });
  const startedAt = Date.now();
  // Routines run every few minutes, and would bury the rest.
  const level = job.unhurried ? "debug" : "info";
  jobLog[level]("A job started");
  const run = async (signal: AbortSignal) => job.run(context, held.data.data, signal);
  const failure = await untilStopped(run, held.signal, stopping).then(
    () => null,
    (err: unknown) => ({ err }),
  );
  const ms = Date.now() - startedAt;
  if (stopping.aborted) {
    await handBack(held);
    jobLog.info({ ms }, "A job was handed back");
  } else if (failure) {
    jobLog.error({ ...failure, ms }, "A job failed");
    // pg-boss stores what is thrown, and `onFailure` shows its message.
    throw new Error(storableText(describeError(failure.err).message));
  } else jobLog[level]({ ms }, "A job ended");
}

/** `lost` fires when the queue has given the job to another worker. */
async function untilStopped(run: (signal: AbortSignal) => Promise<unknown>, lost: AbortSignal, stopping: AbortSignal) {
  const stop = new AbortController();
  const overdue = new Promise((resolve) =>
    addAbortListener(stop.signal, () => setTimeout(resolve, WIND_UP_MS).unref()),
  );
  const listeners = [lost, stopping].map((signal) => addAbortListener(signal, () => stop.abort(signal.reason)));
  try {
    await Promise.race([run(stop.signal), overdue]);
    stop.signal.throwIfAborted();
  } finally {
    for (const listener of listeners) listener[Symbol.dispose]();
    // Work that the job began and did not wait for ends with it.
    stop.abort();
  }
}

export async function reportFailure(job: Job, context: Context, failed: Held): Promise<void> {
  const { sourceOutput, data: envelope } = failed;
  const thrown = sourceOutput && "message" in sourceOutput ? String(sourceOutput.message) : null;
  const cause = envelope.failure ?? thrown ?? "The worker stopped before it finished.";
  const jobLog = logOf(job, failed);
  await job.onFailure(context, envelope.data, cause).catch((err) => {
    jobLog.error({ err }, "A job's failure could not be recorded");
    throw new Error(storableText(describeError(err).message));
  });
  jobLog.error({ cause }, "A job was given up");
}
