import { and, eq, gt, isNull, or } from "drizzle-orm";
import { shares } from "@/db/schema/shares";
import type { Db } from "@/db/types";
import { withChosenRates } from "@/lib/reports/share/rates";
import { hashToken } from "@/lib/server/auth/token";

/** The token is the only credential. A wrong, an expired and a revoked one all give null. */
export async function openShare(db: Db, token: string) {
  const { title, snapshot, extras, createdAt, expiresAt, tokenSha256 } = shares;
  const [share] = await db
    .select({ title, snapshot, extras, createdAt })
    .from(shares)
    .where(and(eq(tokenSha256, hashToken(token)), or(isNull(expiresAt), gt(expiresAt, new Date()))));
  // A snapshot is never rewritten, and one from before rates were a choice holds them.
  return share ? { ...share, snapshot: withChosenRates(share.snapshot, share.extras) } : null;
}
