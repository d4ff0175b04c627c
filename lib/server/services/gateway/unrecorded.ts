import { sql } from "drizzle-orm";
import { conversationCalls as calls, conversations, experiments } from "@/db/schema/experiments";
import type { Db } from "@/db/types";
import type { Signs } from "@/lib/gateway/match";
import { ServiceError } from "../error";
import type { Experiment } from "../experiments/rows";
import { own } from "../own";
import type { Context } from "../service";
import { type Claim, type Claiming, claimCall, isCall } from "./claim";
import { scheduleBuild } from "./schedule";

/** About 20 MB. Beyond it, calls are only counted. */
const MOST_NOTES = 2_000;
/** Of the starts of a history, well fewer than a request shows. */
const NEAR_HEADS = 48;

/** What tells a call's conversation: hashes of its request, or the row that it already has. */
export type Note = Omit<Claiming, "history"> | { claim: Claim };

interface Backlog {
  context: Context;
  experiment: Experiment;
  calls: number;
  notes: Note[];
  writing?: Promise<void>;
}

/** By the experiment's id, what this process let through and has not yet written down. */
const backlogs = new WeakMap<Db, Map<string, Backlog>>();

/** Of a conversation's notes, the middle one of three close ones says nothing that the others do not. */
function thin(notes: Note[], { heads }: Signs): void {
  const near = new Set([...heads.keys()].slice(1, NEAR_HEADS));
  const [, middle] = notes.filter((note) => "signs" in note && near.has(note.signs.head)).slice(-2);
  if (middle) notes.splice(notes.indexOf(middle), 1);
}

type Place = Pick<Backlog, "context" | "experiment">;

/** Remembers a call that went to the provider unrecorded. `count` is 0 for more news of one that was counted. */
export function noteUnrecorded({ context, experiment }: Place, note: Note | undefined, count = 1): void {
  const all = backlogs.get(context.db) ?? new Map<string, Backlog>();
  const backlog = all.get(experiment.id) ?? { context, experiment, calls: 0, notes: [] };
  backlogs.set(context.db, all.set(experiment.id, backlog));
  backlog.experiment = experiment;
  backlog.calls += count;
  if (note && "signs" in note) thin(backlog.notes, note.signs);
  if (note && backlog.notes.length < MOST_NOTES) backlog.notes.push(note);
}

async function mark({ context, experiment }: Place, note: Note): Promise<void> {
  const claim = "claim" in note ? note.claim : await claimCall(context.db, experiment, note);
  await own(context, calls).update(isCall(claim), {
    status: sql`case when ${calls.answer} is null then 'failed' else ${calls.status} end`,
    flags: sql`${calls.flags} || '[{"kind": "unrecorded"}]'::jsonb`,
  });
  // Its trace may have been built with this call already, and without the mark.
  await own(context, conversations).update(claim.conversationId, { builtCalls: 0 });
  await scheduleBuild(context, claim.conversationId);
}

async function write(backlog: Backlog): Promise<void> {
  const { context, experiment, calls, notes } = backlog;
  const unrecordedCalls = sql`${experiments.unrecordedCalls} + ${calls}`;
  const exists = (await own(context, experiments).update(experiment.id, { unrecordedCalls })).length > 0;
  backlog.calls -= calls;
  for (let note = notes.shift(); note; note = notes.shift()) {
    if (!exists) continue;
    await mark(backlog, note).catch((error) => {
      // A refusal, such as a paused test's, will not change.
      if (error instanceof ServiceError) return;
      notes.unshift(note);
      throw error;
    });
  }
}

/** Counts the unrecorded calls of one experiment or of all, and marks their conversations. What fails is kept. */
export async function writeBacklog(db: Db, experimentId?: string): Promise<void> {
  for (const [id, backlog] of backlogs.get(db) ?? []) {
    if ((experimentId ?? id) !== id) continue;
    if (backlog.calls + backlog.notes.length > 0)
      backlog.writing ??= write(backlog).finally(() => {
        backlog.writing = undefined;
      });
    await backlog.writing;
  }
}
