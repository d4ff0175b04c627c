import { and, eq } from "drizzle-orm";
import { comparisons } from "@/db/schema/comparisons";
import type { Context } from "../service";

export function isComparison({ workspaceId }: Pick<Context, "workspaceId">, id: string) {
  return and(eq(comparisons.workspaceId, workspaceId), eq(comparisons.id, id));
}

export function isRunning(context: Pick<Context, "workspaceId">, id: string) {
  return and(isComparison(context, id), eq(comparisons.status, "running"));
}
