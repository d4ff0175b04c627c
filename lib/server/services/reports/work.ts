import { sql } from "drizzle-orm";
import { z } from "zod";
import { reports } from "@/db/schema/reports";
import { own } from "../own";
import { changeReport, endReport, isCurrent, jobData, type Progress, type ReportJob } from "../report-store/lifecycle";
import { type Context, defineService } from "../service";
import { HOSTS } from "./hosts";

const WATCH_MS = 400;

async function hostOf(context: Context, id: string) {
  const [row] = await own(context, reports).select({ kind: reports.kind }, id);
  return row && HOSTS[row.kind];
}

/** Runs a kind's work, keeps the row told of its progress, and tells the work when it is no longer wanted. */
async function watched(
  context: Context,
  data: Omit<ReportJob, "cancelled" | "stop" | "watch">,
  work: (context: Context, job: ReportJob) => Promise<void>,
): Promise<void> {
  let read = (): Partial<Progress> => ({});
  const cancel = new AbortController();
  async function isWanted() {
    const change = { status: "working" as const, touchedAt: sql`now()`, ...read() };
    if (!(await changeReport(context, isCurrent(context, data), change))) cancel.abort();
    return !cancel.signal.aborted;
  }
  if (!(await isWanted())) return;
  // A failed check is left to the next one, or to the job's own queries.
  const timer = setInterval(() => isWanted().catch(() => {}), WATCH_MS);
  try {
    await work(context, {
      ...data,
      cancelled: cancel.signal,
      stop: AbortSignal.any([data.signal, cancel.signal]),
      watch(reader) {
        read = reader;
      },
    });
  } catch (error) {
    if (await isWanted()) throw error;
  } finally {
    clearInterval(timer);
  }
}

/** The job of every report. A second run picks up where the first one stopped. */
export const workOnReport = defineService({
  role: "member",
  input: jobData.extend({ signal: z.instanceof(AbortSignal) }),
  async run(context, data) {
    const host = await hostOf(context, data.id);
    if (host?.work) await watched(context, data, host.work);
    await host?.conclude?.(context, data);
  },
});

export const failReport = defineService({
  role: "member",
  input: jobData.extend({ reason: z.string() }),
  async run(context, { reason, ...job }) {
    await endReport(context, job, { status: "failed", reason });
    await (await hostOf(context, job.id))?.conclude?.(context, job);
  },
});
