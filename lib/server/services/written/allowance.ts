import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { and, type Column, count, eq, lt, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { batched, givenRows, type Several } from "@/db/batched";
import { storableJson } from "@/db/columns";
import { given, prepared } from "@/db/prepared";
import { connections } from "@/db/schema/connections";
import { allowances, callHolds } from "@/db/schema/written";
import type { Db } from "@/db/types";
import { type Cap, capReached, type Hold, type Settle } from "@/lib/engine/models/cap";
import type { Retry } from "@/lib/engine/models/paying";
import type { Spend } from "@/lib/engine/models/types";
import { sum } from "@/lib/engine/stats/basics";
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

const charge = prepared((db) => {
  const bills = givenRows("bills", { id: "uuid", usd: "float8", tokens: "float8" });
  const ended = db.$with("ended", {}).as(sql`delete from ${callHolds} using ${bills} where ${callHolds.id} = bills.id
    returning coalesce(bills.usd, ${callHolds.usd}) as usd, coalesce(bills.tokens, ${callHolds.tokens}) as tokens,
      bills.usd is null as is_lost`);
  return db
    .with(ended)
    .update(allowances)
    .set({
      spentUsd: sql`${allowances.spentUsd} + (select coalesce(sum(usd), 0) from ended)`,
      spentTokens: sql`${allowances.spentTokens} + (select coalesce(sum(tokens), 0) from ended)`,
      calls: sql`${allowances.calls} + (select count(*) from ended where not is_lost)`,
      lostCalls: sql`${allowances.lostCalls} + (select count(*) from ended where is_lost)`,
    })
    .where(and(eq(allowances.id, given("allowanceId")), sql`(select count(*) from ended) > 0`));
});

type Held = { id: string; allowanceId: string };

/** Ends a hold, and charges its spend. Without one, the reply was lost, and the provider may have billed it all. */
const endHold = batched(
  async (db, bills: Several<Held & Partial<Spend>>): Promise<undefined[]> => {
    await charge(db).execute({ allowanceId: bills[0].allowanceId, bills: JSON.stringify(bills) });
    return [];
  },
  ({ allowanceId }) => allowanceId,
);

async function endLost(db: Db, which: SQL | undefined): Promise<void> {
  const lost = await db.select({ id: callHolds.id, allowanceId: callHolds.allowanceId }).from(callHolds).where(which);
  await Promise.all(lost.map((held) => endHold(db, held)));
}

/** For work that has ended, whose holds no later call would find dead. */
export async function closeAllowance(scope: Scope, id: string): Promise<void> {
  await endLost(scope.db, eq(callHolds.allowanceId, id));
  await own(scope, allowances).update(id, { retries: {} });
}

function keepAlive(db: Db, held: Held): Settle {
  const isHold = eq(callHolds.id, held.id);
  // A failed renewal is left to the next one.
  const renew = () => db.update(callHolds).set({ aliveUntil }).where(isHold);
  const renewing = setInterval(() => renew().catch(() => {}), RENEW_MS).unref();
  return async (bill) => {
    clearInterval(renewing);
    if (bill === "nothing") await db.delete(callHolds).where(isHold);
    else await endHold(db, { ...held, ...(bill !== "worst" && { usd: bill.usd, tokens: bill.tokens }) });
  };
}

const isInTheWay = (workspaceId: string | SQL, allowanceId: string | SQL, hasKey: SQL) =>
  and(eq(callHolds.workspaceId, workspaceId), or(eq(callHolds.allowanceId, allowanceId), hasKey));
const isDead = lt(callHolds.aliveUntil, sql`now()`);

const wanted = givenRows("wanted", { id: "uuid", key: "text", usd: "float8", tokens: "float8" });

/** Whether the calls at their worst could pass the cap, beside what is spent and held. */
function passing(held: Record<keyof Spend, SQLWrapper>) {
  const passes = (max: Column, spent: Column, unit: keyof Spend) =>
    sql<boolean>`(${allowances.stops} and coalesce(${spent} + ${held[unit]} + ${given(unit)} > ${max}, false))`;
  return {
    overUsd: passes(allowances.maxUsd, allowances.spentUsd, "usd"),
    overTokens: passes(allowances.maxTokens, allowances.spentTokens, "tokens"),
  };
}

/** The allowance as a statement's snapshot has it, and whether the calls fit beside the holds in their way. */
function roomIn(db: Db) {
  const { id, maxUsd, maxTokens, spentUsd, spentTokens, holdsTaken } = allowances;
  const hasKey = sql`${callHolds.key} = any(array(select key from ${wanted}))`;
  const held = { usd: sql`coalesce(sum(${callHolds.usd}), 0)`, tokens: sql`coalesce(sum(${callHolds.tokens}), 0)` };
  const { overUsd, overTokens } = passing(held);
  return db
    .select({
      ...{ id, maxUsd, maxTokens, spentUsd, spentTokens, holdsTaken },
      ...{ usd: held.usd.as("held_usd"), tokens: held.tokens.as("held_tokens") },
      ...{ overUsd: overUsd.as("over_usd"), overTokens: overTokens.as("over_tokens") },
      holds: count(callHolds.id).as("holds"),
      hasDead: sql<boolean>`coalesce(bool_or(${isDead}), false)`.as("has_dead"),
      hasSame: sql<boolean>`coalesce(bool_or(${hasKey}), false)`.as("has_same"),
      isConnected:
        sql<boolean>`exists (select from ${connections} where ${connections.id} = ${given("connectionId")})`.as(
          "is_connected",
        ),
    })
    .from(allowances)
    .leftJoin(callHolds, isInTheWay(given("workspaceId"), given("allowanceId"), hasKey))
    .where(and(eq(allowances.workspaceId, given("workspaceId")), eq(allowances.id, given("allowanceId"))))
    .groupBy(allowances.id);
}

const readRoom = prepared(roomIn);

/**
 * One statement, which takes holds only if there is room for all and the connection stands. Postgres checks the `where`
 * again on a row that has changed since the snapshot. So none is taken if another was, and the spend and the cap count
 * as they are now. A hold that was settled meanwhile counts twice, which errs on the safe side.
 */
const takeHolds = prepared((db) => {
  const room = roomIn(db).as("room");
  const { overUsd, overTokens } = passing(room);
  const isFree = sql`${room.isConnected} and not (${room.hasDead} or ${room.hasSame} or ${overUsd} or ${overTokens})`;
  const taken = db.$with("taken").as(
    db
      .update(allowances)
      .set({ holdsTaken: sql`${allowances.holdsTaken} + 1` })
      .from(room)
      .where(and(eq(allowances.id, room.id), isFree, eq(allowances.holdsTaken, room.holdsTaken)))
      .returning({ id: allowances.id, workspaceId: allowances.workspaceId }),
  );
  const holds = sql`select wanted.id, workspace_id, key, taken.id, usd, tokens, ${aliveUntil}, now()
    from ${taken}, ${wanted}`;
  return db.with(taken).insert(callHolds).select(holds).onConflictDoNothing().returning({ id: callHolds.id });
});

type Wish = Held & Spend & Record<"workspaceId" | "connectionId" | "key", string>;

function together(wishes: Several<Wish>) {
  const total = (unit: keyof Spend) => sum(wishes.map((wish) => wish[unit]));
  return { ...wishes[0], usd: total("usd"), tokens: total("tokens"), wanted: storableJson(wishes) };
}

async function takeAll(db: Db, wishes: Several<Wish>): Promise<boolean[]> {
  const taken = await takeHolds(db).execute(together(wishes));
  return wishes.map((wish) => taken.some(({ id }) => id === wish.id));
}

const takeHold = batched(takeAll, ({ workspaceId, allowanceId, connectionId }) =>
  [workspaceId, allowanceId, connectionId].join(),
);

/** The cap of calls through a connection. Once that is deleted, no process gets another hold. */
export function storedCap(
  { db, workspaceId }: Scope,
  allowanceId: string,
  connection: ChosenModel["connection"],
): Hold {
  return async (key, worst) => {
    const held = { id: randomUUID(), allowanceId };
    const wish = { ...held, workspaceId, connectionId: connection.id, key, ...worst };
    if (await takeHold(db, wish)) return keepAlive(db, held);
    for (;;) {
      const room = found(await readRoom(db).execute(together([wish])), "cap");
      const isOver = room.overUsd || room.overTokens;
      if (!room.isConnected) throw connectionGone(connection);
      if (room.hasDead) await endLost(db, and(isInTheWay(workspaceId, allowanceId, eq(callHolds.key, key)), isDead));
      else if (room.hasSame || (isOver && room.holds > 0)) return sleep(WAIT_MS, null);
      else if (isOver) {
        const cap = room.overUsd ? { maxUsd: room.maxUsd ?? 0 } : { maxTokens: room.maxTokens ?? 0 };
        throw capReached(cap, { usd: room.spentUsd, tokens: room.spentTokens }, worst);
      }
      // Alone, since there may be room for this call and not for those that came with it.
      if ((await takeAll(db, [wish]))[0]) return keepAlive(db, held);
    }
  };
}
