import { eq, sql } from "drizzle-orm";
import { given, prepared } from "@/db/prepared";
import { members } from "@/db/schema/auth";
import { apiKeys } from "@/db/schema/team";
import type { Db } from "@/db/types";
import { hashToken } from "@/lib/server/auth/token";
import { ServiceError } from "../error";

const holderOf = prepared((db) =>
  db
    .select({
      ...{ id: apiKeys.id, workspaceId: members.workspaceId, userId: members.userId, role: members.role },
      uploadOnly: apiKeys.uploadOnly,
      // Its last use is shown to the minute, so most requests need no write.
      isNoted: sql<boolean | null>`${apiKeys.lastUsedAt} >= date_trunc('minute', now())`,
    })
    .from(apiKeys)
    .innerJoin(members, eq(members.id, apiKeys.memberId))
    .where(eq(apiKeys.tokenHash, given("tokenHash"))),
);

/** The member that a key stands for, with the role that they have now. An upload-only key passes only `forUploads`. */
export async function authenticateKey(db: Db, key: string, { forUploads = false } = {}) {
  const [holder] = await holderOf(db).execute({ tokenHash: hashToken(key) });
  if (!holder) throw new ServiceError("unauthorized", "This API key is wrong, or was revoked.");
  const { id, isNoted, uploadOnly, workspaceId, ...actor } = holder;
  if (uploadOnly && !forUploads) throw new ServiceError("forbidden", "This key can only upload logs.");
  if (!isNoted) await db.update(apiKeys).set({ lastUsedAt: sql`now()` }).where(eq(apiKeys.id, id));
  return { workspaceId, actor, keyId: id };
}
