import { and, eq, type SQL } from "drizzle-orm";
import type { Role } from "@/db/roles";
import { members, workspaces } from "@/db/schema/auth";
import type { Db } from "@/db/types";
import type { ReportQueue } from "@/lib/reports/define";

/** What a service can leave to a worker, by the job's name. */
export interface JobData extends Record<ReportQueue, { id: string; revision: number; share: number; shares: number }> {
  conversation: { id: string };
  rebuild: { id: string };
  reprice: object;
  routine: { name: string };
  standing: { subject: "plan" | "changes" };
  upgrade: object;
}

export type JobName = keyof JobData;

/** Every build of a live trace stores a version, so the seconds that it waits for more grow with it: a tenth of its age. */
export function waitForMore(startedAt: Date, now: Date, mostSeconds: number): number {
  return Math.min(Math.max(Math.round((now.getTime() - startedAt.getTime()) / 10_000), 2), mostSeconds);
}

export interface Caller {
  workspaceId: string;
  actor: { userId: string; role: Role };
}

/** A caller for each workspace that meets the condition, for work that nobody asked for. */
export async function asOwners(db: Db, where?: SQL): Promise<Caller[]> {
  const rows = await db
    .selectDistinctOn([workspaces.id], { workspaceId: workspaces.id, userId: members.userId })
    .from(workspaces)
    .innerJoin(members, and(eq(members.workspaceId, workspaces.id), eq(members.role, "owner")))
    .where(where)
    .orderBy(workspaces.id);
  return rows.map(({ workspaceId, userId }) => ({ workspaceId, actor: { userId, role: "owner" } }));
}

export interface Queue {
  /** The job exists only if `tx` commits. */
  enqueue<Name extends JobName>(
    tx: Db,
    caller: Caller,
    job: Name,
    data: JobData[Name],
    waitSeconds?: number,
  ): Promise<void>;
  /** Keeps one job for the workspace and `key` in each turn of `seconds`. `atEnd`, it starts when that turn is over. */
  enqueueOnce<Name extends JobName>(
    tx: Db,
    caller: Caller,
    job: Name,
    data: JobData[Name],
    turn: { key: string; seconds: number; atEnd?: boolean },
  ): Promise<void>;
}
