import { eq, inArray, or } from "drizzle-orm";
import { members, users } from "@/db/schema/auth";
import { traces } from "@/db/schema/traces";
import type { Context } from "../service";

/** The workspace's members, and whoever else uploaded a trace to it. */
export async function peopleOf({ db, workspaceId }: Context) {
  const memberIds = db.select({ id: members.userId }).from(members).where(eq(members.organizationId, workspaceId));
  const uploaderIds = db.select({ id: traces.uploadedBy }).from(traces).where(eq(traces.workspaceId, workspaceId));
  return db
    .select({ id: users.id, name: users.name })
    .from(users)
    .where(or(inArray(users.id, memberIds), inArray(users.id, uploaderIds)))
    .orderBy(users.name);
}
