import { and, inArray } from "drizzle-orm";
import { people, teams } from "@/db/schema/people";
import { projects } from "@/db/schema/projects";
import { reports } from "@/db/schema/reports";
import { traceSelections } from "@/db/schema/selections";
import { traces } from "@/db/schema/traces";
import type { Db } from "@/db/types";
import { keyIn, keyOf } from "@/lib/server/address";

/** What a page's path or query can name by its id. */
const LINKED = [traces, reports, people, teams, projects, traceSelections];
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;

async function holderOf(db: Db, workspaceIds: string[], address: string): Promise<string | undefined> {
  const ids = address.match(UUID);
  if (!ids || workspaceIds.length < 2) return undefined;
  for (const table of LINKED) {
    const [row] = await db
      .select({ workspaceId: table.workspaceId })
      .from(table)
      .where(and(inArray(table.id, ids), inArray(table.workspaceId, workspaceIds)))
      .limit(1);
    if (row) return row.workspaceId;
  }
}

/**
 * Which of a person's workspaces an address means: the one that it names, and no other. If it names none, the one that
 * holds what it points to, or else the one chosen last. A write has no address unless it names a workspace, and is
 * never left to a guess.
 */
export async function locate<Workspace extends { id: string }>(
  db: Db,
  workspaces: Workspace[],
  address: string | null,
  chosenId?: string | null,
): Promise<Workspace | undefined> {
  if (address === null) return workspaces.length === 1 ? workspaces[0] : undefined;
  const key = keyIn(address);
  if (key) return workspaces.find(({ id }) => keyOf(id) === key);
  const ids = workspaces.map(({ id }) => id);
  const meant = (await holderOf(db, ids, address)) ?? chosenId;
  return workspaces.find(({ id }) => id === meant) ?? workspaces[0];
}
