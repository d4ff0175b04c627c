import { and, eq, lt, or, type SQL, sql } from "drizzle-orm";
import { allowances, callHolds } from "@/db/schema/written";
import type { Db } from "@/db/types";
import { formatCountOf, formatUsd } from "@/lib/format";
import type { Spend } from "@/lib/runs/ledger";
import { sum } from "@/lib/stats/basics";
import { found } from "../error";
import type { Context } from "../service";

// The cap lives in the database, so that it holds over every process that spends under it, and across a restart.

type Scope = Pick<Context, "db" | "workspaceId">;
export type Allowance = Omit<typeof allowances.$inferSelect, "id" | "workspaceId" | "comparisonId">;

/** Its message is fit to show. */
export class CapReached extends Error {}

/** A hold that has not been renewed for this long belongs to a process that died. */
export const HOLD_SECONDS = 15;
const aliveUntil = sql`now() + make_interval(secs => ${HOLD_SECONDS})`;

export async function loadAllowance({ db, workspaceId }: Scope, id: string): Promise<Allowance> {
  const { maxUsd, maxTokens, spentUsd, spentTokens, calls, lostCalls } = allowances;
  const rows = await db
    .select({ maxUsd, maxTokens, spentUsd, spentTokens, calls, lostCalls })
    .from(allowances)
    .where(and(eq(allowances.workspaceId, workspaceId), eq(allowances.id, id)));
  return found(rows, "cap");
}

function charge(tx: Db, id: string, { usd, tokens }: Spend, counter: "calls" | "lostCalls") {
  return tx
    .update(allowances)
    .set({
      spentUsd: sql`${allowances.spentUsd} + ${usd}`,
      spentTokens: sql`${allowances.spentTokens} + ${tokens}`,
      [counter]: sql`${allowances[counter]} + 1`,
    })
    .where(eq(allowances.id, id));
}

/** Ends holds, and charges each its `spend`. Without one, the reply was lost, and the provider may have billed it all. */
function endHolds(db: Db, which: SQL | undefined, spend?: Spend): Promise<void> {
  return db.transaction(async (tx) => {
    for (const hold of await tx.delete(callHolds).where(which).returning())
      await charge(tx, hold.allowanceId, spend ?? hold, spend ? "calls" : "lostCalls");
  });
}

function holdOf(db: Db, id: string) {
  const isHold = eq(callHolds.id, id);
  return {
    renew: () => db.update(callHolds).set({ aliveUntil }).where(isHold),
    release: () => db.delete(callHolds).where(isHold),
    pay: (spend: Spend) => endHolds(db, isHold, spend),
    writeOff: () => endHolds(db, isHold),
  };
}

export type Hold = ReturnType<typeof holdOf>;

/** Sets a call's worst cost aside. Null means wait: the same call is under way, or others that leave it no room. */
export async function holdCall(
  { db, workspaceId }: Scope,
  allowanceId: string,
  key: string,
  worst: Spend,
): Promise<Hold | null> {
  const ofAllowance = eq(callHolds.allowanceId, allowanceId);
  const isInTheWay = and(eq(callHolds.workspaceId, workspaceId), or(ofAllowance, eq(callHolds.key, key)));
  const isDead = lt(callHolds.aliveUntil, sql`now()`);

  const held = await db.transaction(async (tx) => {
    const rows = await tx
      .select()
      .from(allowances)
      .where(and(eq(allowances.workspaceId, workspaceId), eq(allowances.id, allowanceId)))
      .for("update");
    const { maxUsd, maxTokens, spentUsd, spentTokens } = found(rows, "cap");
    const holds = await tx
      .select({ key: callHolds.key, usd: callHolds.usd, tokens: callHolds.tokens, isDead: isDead.mapWith(Boolean) })
      .from(callHolds)
      .where(isInTheWay);
    if (holds.some((hold) => hold.isDead)) return "dead-holds";
    if (holds.some((hold) => hold.key === key)) return null;
    const total = (unit: keyof Spend) => sum([worst, ...holds].map((spend) => spend[unit]));
    const overUsd = spentUsd + total("usd") > (maxUsd ?? Infinity);
    if (overUsd || spentTokens + total("tokens") > (maxTokens ?? Infinity)) {
      if (holds.length > 0) return null;
      const cap = overUsd ? formatUsd(maxUsd) : formatCountOf(maxTokens ?? 0, "token");
      throw new CapReached(`The next call could have passed the cap of ${cap}, so it was not made.`);
    }
    const [hold] = await tx
      .insert(callHolds)
      .values({ workspaceId, key, allowanceId, ...worst, aliveUntil })
      .onConflictDoNothing()
      .returning({ id: callHolds.id });
    return hold ? holdOf(db, hold.id) : null;
  });
  if (held !== "dead-holds") return held;
  await endHolds(db, and(isInTheWay, isDead));
  return holdCall({ db, workspaceId }, allowanceId, key, worst);
}
