import { and, eq } from "drizzle-orm";
import { members } from "@/db/schema/auth";
import type { Db } from "@/db/types";
import { found } from "../error";

export async function loadMember(db: Db, workspaceId: string, userId: string) {
  const rows = await db
    .select()
    .from(members)
    .where(and(eq(members.organizationId, workspaceId), eq(members.userId, userId)));
  return found(rows, "member");
}
