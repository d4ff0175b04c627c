import { and, eq } from "drizzle-orm";
import { runs, taskFiles } from "@/db/schema/runs";
import type { Checked } from "@/lib/jobs/plan-run";
import type { TaskFile } from "@/lib/runs/environments/types";
import { found, ServiceError } from "../error";
import type { Context } from "../service";

export type RunRow = typeof runs.$inferSelect;

export function isRun({ workspaceId }: Context, id: string) {
  return and(eq(runs.workspaceId, workspaceId), eq(runs.id, id));
}

/** Only the first end counts, so a cancel stands whatever the worker finds later. */
export async function endRun(context: Context, id: string, end: Pick<RunRow, "status"> & { error?: string }) {
  await context.db
    .update(runs)
    .set({ ...end, finishedAt: new Date() })
    .where(and(isRun(context, id), eq(runs.status, "running")));
}

export async function loadTaskFile({ db, workspaceId }: Context, id: string | null): Promise<TaskFile | null> {
  if (id === null) return null;
  const rows = await db
    .select({ name: taskFiles.name, bytes: taskFiles.content })
    .from(taskFiles)
    .where(and(eq(taskFiles.workspaceId, workspaceId), eq(taskFiles.id, id)));
  return found(rows, "task file");
}

export function orRefuse<Value>(result: Checked<Value>): Value {
  if ("error" in result) throw new ServiceError("invalid", result.error);
  return result.value;
}
