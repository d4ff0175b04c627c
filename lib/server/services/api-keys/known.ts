import { eq, inArray } from "drizzle-orm";
import { members } from "@/db/schema/auth";
import { apiKeys } from "@/db/schema/team";
import type { Db } from "@/db/types";
import type { Caller } from "../jobs";

// Next bundles its own copy of this module, and a key that is revoked there must be forgotten here.
const shared = globalThis as { turnweighKeys?: Map<string, Caller> };
shared.turnweighKeys ??= new Map();

/** By hash, the keys that the gateway has accepted in this process. It reads them only while the database fails. */
export const knownKeys = shared.turnweighKeys;

/** Forgets the keys that no longer work, and takes over changed roles. */
export async function recheckKeys(db: Db): Promise<void> {
  const hashes = [...knownKeys.keys()];
  if (hashes.length === 0) return;
  const holders = await db
    .select({ hash: apiKeys.tokenHash, role: members.role })
    .from(apiKeys)
    .innerJoin(members, eq(members.id, apiKeys.memberId))
    .where(inArray(apiKeys.tokenHash, hashes));
  for (const hash of hashes) {
    const [known, role] = [knownKeys.get(hash), holders.find((holder) => holder.hash === hash)?.role];
    if (known && role) knownKeys.set(hash, { ...known, actor: { ...known.actor, role } });
    else knownKeys.delete(hash);
  }
}
