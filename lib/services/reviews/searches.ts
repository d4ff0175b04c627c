import { and, eq, inArray } from "drizzle-orm";
import { comparisons } from "@/db/schema/comparisons";
import type { GroupSearch } from "@/lib/review/report";
import { DEFAULT_FLOOR } from "@/lib/verdict/floors";
import { adviceAt } from "../comparisons/rows";
import type { Context } from "../service";

type Searched = { comparisonId: string | null };

/** Looks up the groups' searches. One that failed, was cancelled or was deleted has found nothing. */
export async function loadSearches(
  { db, workspaceId }: Context,
  groups: Searched[],
): Promise<(group: Searched | undefined) => GroupSearch> {
  const ids = groups.flatMap(({ comparisonId }) => comparisonId ?? []);
  const rows = await db
    .select({ id: comparisons.id, status: comparisons.status, advice: adviceAt(DEFAULT_FLOOR * 100) })
    .from(comparisons)
    .where(and(eq(comparisons.workspaceId, workspaceId), inArray(comparisons.id, ids)));
  return (group) => {
    const row = rows.find(({ id }) => id === group?.comparisonId);
    if (!row?.advice) return { status: row?.status === "running" ? "running" : "none" };
    const { ownChanges, customCode: _, ...verdict } = row.advice;
    const builtIn = ownChanges.some(({ best }) => best !== null && best.claim.spec === verdict.winner?.spec);
    return { status: "done", verdict, builtIn };
  };
}
