import { eq, sql } from "drizzle-orm";
import { batched } from "@/db/batched";
import { given, prepared } from "@/db/prepared";
import { members } from "@/db/schema/auth";
import { apiKeys } from "@/db/schema/team";
import type { Db } from "@/db/types";
import { hashToken } from "@/lib/server/auth/token";
import { ServiceError } from "../error";

const holdersOf = prepared((db) =>
  db
    .select({
      ...{ id: apiKeys.id, workspaceId: members.workspaceId, userId: members.userId, role: members.role },
      ...{ tokenHash: apiKeys.tokenHash, uploadOnly: apiKeys.uploadOnly },
      // Its last use is shown to the minute, so most requests need no write.
      isNoted: sql<boolean | null>`${apiKeys.lastUsedAt} >= date_trunc('minute', now())`,
    })
    .from(apiKeys)
    .innerJoin(members, eq(members.id, apiKeys.memberId))
    .where(sql`${apiKeys.tokenHash} = any(array(select json_array_elements_text(${given("hashes")}::text::json)))`),
);

const holderOf = batched(async (db, hashes: string[]) => {
  const holders = await holdersOf(db).execute({ hashes: JSON.stringify(hashes) });
  return hashes.map((hash) => holders.find(({ tokenHash }) => tokenHash === hash));
});

/** The member that a key stands for, with the role that they have now. An upload-only key passes only `forUploads`. */
export async function authenticateKey(db: Db, key: string, { forUploads = false } = {}) {
  const holder = await holderOf(db, hashToken(key));
  if (!holder) throw new ServiceError("unauthorized", "This API key is wrong, or was revoked.");
  const { id, isNoted, uploadOnly, workspaceId, userId, role } = holder;
  if (uploadOnly && !forUploads) throw new ServiceError("forbidden", "This key can only upload logs.");
  if (!isNoted) await db.update(apiKeys).set({ lastUsedAt: sql`now()` }).where(eq(apiKeys.id, id));
  return { workspaceId, actor: { userId, role }, keyId: id };
}
