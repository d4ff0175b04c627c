import { hasRole } from "@/db/roles";
import type { Db } from "@/db/types";
import { hashToken } from "@/lib/server/auth/token";
import { authenticateKey } from "../api-keys/authenticate";
import { knownKeys } from "../api-keys/known";
import { ServiceError } from "../error";
import type { Caller } from "../jobs";
import { promptly } from "./patience";

/** While the database fails, a key passes only if it was good when the database last answered. */
export async function authenticateAgent(db: Db, key: string): Promise<Caller> {
  const hash = hashToken(key);
  try {
    const caller = await promptly(authenticateKey(db, key));
    knownKeys.set(hash, caller);
    return caller;
  } catch (error) {
    if (error instanceof ServiceError) knownKeys.delete(hash);
    const known = knownKeys.get(hash);
    if (known) return known;
    throw error instanceof ServiceError ? error : cannotCheck("this API key");
  }
}

/** Who held a key a moment ago, so that reading can begin while it is checked. Nothing else may be done on this alone. */
export async function presumeAgent(db: Db, key: string): Promise<Caller> {
  const known = knownKeys.get(hashToken(key));
  return known && hasRole(known.actor.role, "member") ? known : authenticateAgent(db, key);
}

export const cannotCheck = (what: string) =>
  new ServiceError("unreachable", `Turnweigh's database is not answering, so ${what} cannot be checked.`);
