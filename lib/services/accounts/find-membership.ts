import { eq } from "drizzle-orm";
import { members, workspaces } from "@/db/schema/auth";
import type { Db } from "@/db/types";

/** The workspace that a user acts in: the one they chose if they still belong to it, else their first. */
export async function findMembership(db: Db, userId: string, chosenWorkspaceId: string | null) {
  const memberships = await db
    .select({ workspaceId: workspaces.id, workspaceName: workspaces.name, role: members.role })
    .from(members)
    .innerJoin(workspaces, eq(workspaces.id, members.organizationId))
    .where(eq(members.userId, userId))
    .orderBy(members.createdAt);
  return memberships.find(({ workspaceId }) => workspaceId === chosenWorkspaceId) ?? memberships[0];
}
