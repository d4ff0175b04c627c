import { and, eq } from "drizzle-orm";
import { members } from "@/db/schema/auth";
import { apiKeys } from "@/db/schema/team";
import type { Db } from "@/db/types";
import { hashToken } from "@/lib/auth/token";
import { ServiceError } from "../error";

/** The member that a key stands for, with the role that they have now. */
export async function authenticateKey(db: Db, key: string) {
  const [member] = await db
    .update(apiKeys)
    .set({ lastUsedAt: new Date() })
    .from(members)
    .where(and(eq(apiKeys.tokenHash, hashToken(key)), eq(members.id, apiKeys.memberId)))
    .returning({ workspaceId: members.organizationId, userId: members.userId, role: members.role });
  if (!member) throw new ServiceError("unauthorized", "This API key is wrong, or was revoked.");
  const { workspaceId, ...actor } = member;
  return { workspaceId, actor };
}
