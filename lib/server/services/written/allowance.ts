import { setTimeout as sleep } from "node:timers/promises";
import { and, type Column, count, eq, lt, or, type SQL, sql } from "drizzle-orm";
import { storableJson } from "@/db/columns";
import { given, prepared } from "@/db/prepared";
import { connections } from "@/db/schema/connections";
import { allowances, callHolds } from "@/db/schema/written";
import type { Db } from "@/db/types";
import { type Cap, capReached, type Hold, type Settle } from "@/lib/engine/models/cap";
import type { Retry } from "@/lib/engine/models/paying";
import type { Spend } from "@/lib/engine/models/types";
import type { ChosenModel } from "@/lib/engine/strategies/writing/write";
import { connectionGone } from "../connections/rows";
import { found } from "../error";
import { own } from "../own";
import type { Scope } from "../service";

// The cap lives in the database, so that it holds over every process that spends under it, and across a restart.

export type Allowance = Omit<
  typeof allowances.$inferSelect,
  "id" | "workspaceId" | "reportId" | "holdsTaken" | "stops" | "retries"
>;

/** A hold that has not been renewed for this long belongs to a process that died. */
const HOLD_SECONDS = 15;
const RENEW_MS = (HOLD_SECONDS * 1000) / 5;
const WAIT_MS = 50;
const aliveUntil = sql`now() + make_interval(secs => ${HOLD_SECONDS})`;

export function openAllowance(scope: Scope, id: string, { maxUsd, maxTokens, stops }: Cap & { stops?: boolean }) {
  return own(scope, allowances).add({ id, reportId: id, maxUsd, maxTokens, stops });
}

export async function loadAllowance(scope: Scope, id: string): Promise<Allowance> {
  const { maxUsd, maxTokens, spentUsd, spentTokens, calls, lostCalls } = await own(scope, allowances).load(id, "cap");
  return { maxUsd, maxTokens, spentUsd, spentTokens, calls, lostCalls };
}

export function noteRetry(scope: Scope, id: string, key: string, retry: Retry | null) {
  const { retries } = allowances;
  return own(scope, allowances).update(id, {
    retries: retry ? sql`${retries} || ${storableJson({ [key]: retry })}::text::jsonb` : sql`${retries} - ${key}::text`,
  });
}

/** Ends holds, and charges each its `spend`. Without one, the reply was lost, and the provider may have billed it all. */
function endHolds(db: Db, which: SQL | undefined, spend?: Spend): Promise<void> {
  return db.transaction(async (tx) => {
    const counter = spend ? "calls" : "lostCalls";
    for (const hold of await tx.delete(callHolds).where(which).returning()) {
      const { usd, tokens } = spend ?? hold;
      await own({ ...hold, db: tx }, allowances).update(hold.allowanceId, {
        spentUsd: sql`${allowances.spentUsd} + ${usd}`,
        spentTokens: sql`${allowances.spentTokens} + ${tokens}`,
        [counter]: sql`${allowances[counter]} + 1`,
      });
    }
  });
}

/** For work that has ended, whose holds no later call would find dead. */
export async function closeAllowance(scope: Scope, id: string): Promise<void> {
  await endHolds(scope.db, eq(callHolds.allowanceId, id));
  await own(scope, allowances).update(id, { retries: {} });
}

function keepAlive(db: Db, id: string): Settle {
  const isHold = eq(callHolds.id, id);
  // A failed renewal is left to the next one.
  const renew = () => db.update(callHolds).set({ aliveUntil }).where(isHold);
  const renewing = setInterval(() => renew().catch(() => {}), RENEW_MS).unref();
  return async (bill) => {
    clearInterval(renewing);
    if (bill === "nothing") await db.delete(callHolds).where(isHold);
    else await endHolds(db, isHold, bill === "worst" ? undefined : bill);
  };
}

const isInTheWay = (workspaceId: string | SQL, allowanceId: string | SQL, key: string | SQL) =>
  and(eq(callHolds.workspaceId, workspaceId), or(eq(callHolds.allowanceId, allowanceId), eq(callHolds.key, key)));
const isDead = lt(callHolds.aliveUntil, sql`now()`);

/** The allowance as a statement's snapshot has it, and whether the call fits beside the holds in its way. */
function roomIn(db: Db) {
  const passes = (max: Column, spent: Column, held: Column, worst: SQL) =>
    sql<boolean>`${allowances.stops} and coalesce(${spent} + coalesce(sum(${held}), 0) + ${worst} > ${max}, false)`;
  const { maxUsd, maxTokens, spentUsd, spentTokens, holdsTaken } = allowances;
  return db
    .select({
      ...{ id: allowances.id, maxUsd, maxTokens, holdsTaken, stops: allowances.stops },
      holds: count(callHolds.id).as("holds"),
      hasDead: sql<boolean>`coalesce(bool_or(${isDead}), false)`.as("has_dead"),
      hasSame: sql<boolean>`coalesce(bool_or(${callHolds.key} = ${given("key")}), false)`.as("has_same"),
      overUsd: passes(maxUsd, spentUsd, callHolds.usd, given("usd")).as("over_usd"),
      overTokens: passes(maxTokens, spentTokens, callHolds.tokens, given("tokens")).as("over_tokens"),
      isConnected:
        sql<boolean>`exists (select from ${connections} where ${connections.id} = ${given("connectionId")})`.as(
          "is_connected",
        ),
      spentUsd,
      spentTokens,
    })
    .from(allowances)
    .leftJoin(callHolds, isInTheWay(given("workspaceId"), given("allowanceId"), given("key")))
    .where(and(eq(allowances.workspaceId, given("workspaceId")), eq(allowances.id, given("allowanceId"))))
    .groupBy(allowances.id);
}

const readRoom = prepared(roomIn);

/**
 * One statement, which takes a hold only if there is room and the connection stands. Postgres checks the `where` again on a row that has changed
 * since the snapshot, so the hold is not taken if another was, or if the spend or the cap has moved.
 */
const takeHold = prepared((db) => {
  const room = roomIn(db).as("room");
  const figures = ["holdsTaken", "spentUsd", "spentTokens", "maxUsd", "maxTokens", "stops"] as const;
  const isAsRead = figures.map((name) => sql`${allowances[name]} is not distinct from ${room[name]}`);
  const isFree = sql`${room.isConnected} and not (${room.hasDead} or ${room.hasSame} or ${room.overUsd} or ${room.overTokens})`;
  const taken = db.$with("taken").as(
    db
      .update(allowances)
      .set({ holdsTaken: sql`${allowances.holdsTaken} + 1` })
      .from(room)
      .where(and(eq(allowances.id, room.id), isFree, ...isAsRead))
      .returning({ id: allowances.id, workspaceId: allowances.workspaceId }),
  );
  const hold = sql`select gen_random_uuid(), workspace_id, ${given("key")}, id, ${given("usd")}, ${given("tokens")},
    ${aliveUntil}, now() from ${taken}`;
  return db.with(taken).insert(callHolds).select(hold).onConflictDoNothing().returning({ id: callHolds.id });
});

/** The cap of calls through a connection. Once that is deleted, no process gets another hold. */
export function storedCap(
  { db, workspaceId }: Scope,
  allowanceId: string,
  connection: ChosenModel["connection"],
): Hold {
  return async (key, worst) => {
    const call = { workspaceId, allowanceId, connectionId: connection.id, key, ...worst };
    for (;;) {
      const [hold] = await takeHold(db).execute(call);
      if (hold) return keepAlive(db, hold.id);
      const room = found(await readRoom(db).execute(call), "cap");
      const isOver = room.overUsd || room.overTokens;
      if (!room.isConnected) throw connectionGone(connection);
      if (room.hasDead) await endHolds(db, and(isInTheWay(workspaceId, allowanceId, key), isDead));
      else if (room.hasSame || (isOver && room.holds > 0)) return sleep(WAIT_MS, null);
      else if (isOver) {
        const cap = room.overUsd ? { maxUsd: room.maxUsd ?? 0 } : { maxTokens: room.maxTokens ?? 0 };
        throw capReached(cap, { usd: room.spentUsd, tokens: room.spentTokens }, worst);
      }
    }
  };
}
