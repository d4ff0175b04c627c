import { desc, eq } from "drizzle-orm";
import { experimentChanges as changes } from "@/db/schema/experiments";
import type { Change } from "@/lib/gateway/types";
import { nameOf } from "../members/rows";
import { own } from "../own";
import type { Context, Scope } from "../service";

export async function noteChange(tx: Context, experimentId: string, change: Change): Promise<void> {
  if (Object.values(change).some((value) => value !== undefined))
    await own(tx, changes).add({ experimentId, createdBy: tx.actor.userId, change });
}

export async function historyOf(scope: Scope, id: string) {
  const rows = await own(scope, changes)
    .select(
      { at: changes.createdAt, by: nameOf(changes.createdBy), change: changes.change },
      eq(changes.experimentId, id),
    )
    .orderBy(desc(changes.createdAt));
  return rows.map(({ change, ...row }) => ({ ...row, ...change }));
}
