import { eq } from "drizzle-orm";
import { hasRole } from "@/db/roles";
import { standings } from "@/db/schema/standing";
import { own } from "./own";
import type { Context, Scope } from "./service";

export type Subject = (typeof standings.$inferSelect)["subject"];

/** A page that waits asks more often than a worker looks for jobs. */
const TURN_SECONDS = 3;

/** An answer that is stored, and worked out again by a job once someone finds that the logs have moved on. */
export interface Standing<Basis = unknown> {
  subject: Subject;
  /** All that the answer depends on, as JSON. It must be quick. Null if there is nothing to work out. */
  basisOf(scope: Scope): Promise<Basis | null>;
  isCurrent(last: Basis, now: Basis, ageMs: number): boolean;
  compute(context: Context, basis: Basis, signal: AbortSignal): Promise<void>;
}

export const STANDING_STATUSES = ["empty", "working", "ready", "failed"] as const;

async function stateOf<Basis>(scope: Scope, standing: Standing<Basis>) {
  const basis = await standing.basisOf(scope);
  const row = await own(scope, standings).find(eq(standings.subject, standing.subject));
  const ageMs = Date.now() - (row?.finishedAt?.getTime() ?? 0);
  const isStale = basis !== null && !(row?.basis && standing.isCurrent(row.basis as Basis, basis, ageMs));
  return { basis, row, isStale };
}

const note = (scope: Scope, subject: Subject, state: Omit<typeof standings.$inferInsert, "workspaceId" | "subject">) =>
  own(scope, standings).put({ subject, ...state }, standings.subject);

/** Queues the job if the answer is out of date. A viewer starts nothing, and waits for the routine. */
export async function keepCurrent<Basis>(context: Context, standing: Standing<Basis>) {
  const { basis, row, isStale } = await stateOf(context, standing);
  const { subject } = standing;
  if (isStale && !row?.isRunning && hasRole(context.actor.role, "member"))
    await context.queue.enqueueOnce(
      context.db,
      context,
      "standing",
      { subject },
      { key: subject, seconds: TURN_SECONDS },
    );
  const status = basis === null ? "empty" : isStale ? "working" : row?.error ? "failed" : "ready";
  return {
    status: status as (typeof STANDING_STATUSES)[number],
    error: (status === "failed" && row?.error) || null,
    updatedAt: row?.finishedAt ?? null,
  };
}

/** Has it worked out again, whatever has changed. */
export async function askAgain(context: Context, subject: Subject): Promise<void> {
  await context.db.transaction(async (db) => {
    await note({ ...context, db }, subject, { isRunning: true, basis: null });
    await context.queue.enqueue(db, context, "standing", { subject });
  });
}

export async function bringUpToDate<Basis>(context: Context, standing: Standing<Basis>, signal: AbortSignal) {
  const { basis, row, isStale } = await stateOf(context, standing);
  if (basis === null || !isStale)
    return row?.isRunning ? note(context, standing.subject, { isRunning: false }) : undefined;
  await note(context, standing.subject, { isRunning: true });
  await standing.compute(context, basis, signal);
  await note(context, standing.subject, { isRunning: false, basis, error: null, finishedAt: new Date() });
}

/** It is not tried again until the logs move on, or someone asks. */
export async function giveUp(context: Context, standing: Standing, error: string): Promise<void> {
  const basis = await standing.basisOf(context);
  await note(context, standing.subject, { isRunning: false, basis, error, finishedAt: new Date() });
}
