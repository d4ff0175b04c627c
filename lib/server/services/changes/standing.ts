import { and, eq, inArray, sql } from "drizzle-orm";
import { changeSavings, changes, changeTraces } from "@/db/schema/changes";
import { people, seats } from "@/db/schema/people";
import { traceTotals } from "@/db/schema/totals";
import { traces } from "@/db/schema/traces";
import { followChanges } from "@/lib/engine/plan/changes/follow";
import { digestOf } from "../digest";
import { own } from "../own";
import { loadPriceSettings, revisedPricing } from "../prices/pricing";
import { atomically, type Context, type Scope } from "../service";
import type { Standing } from "../standing";
import { timeZoneOf } from "../workspaces/time-zone";
import { hashOf, METHOD, withTraces } from "./read-traces";

type Row = typeof changes.$inferSelect;

export const allChanges = (scope: Scope, generated?: boolean): Promise<Row[]> =>
  scope.db
    .select()
    .from(changes)
    .where(
      and(
        eq(changes.workspaceId, scope.workspaceId),
        generated === undefined ? undefined : eq(changes.generated, generated),
      ),
    )
    .orderBy(sql`${changes.day} desc`, changes.createdAt);

const termsOf = ({ id, revision }: Row) => `${id} ${revision}`;

async function store(tx: Context, row: Row, { result, cash }: Awaited<ReturnType<typeof followChanges>>[number]) {
  const [now] = await tx.db.select().from(changes).where(eq(changes.id, row.id)).for("update");
  if (!now || termsOf(now) !== termsOf(row)) return;
  await own(tx, changes).update(row.id, { result });
  await own(tx, changeSavings).delete(eq(changeSavings.changeId, row.id));
  const read = own(tx, changeTraces).select({ id: changeTraces.traceId }, eq(changeTraces.changeId, row.id));
  const left = await own(tx, traces).select({ id: traces.id }, inArray(traces.id, read)).for("key share");
  const ids = new Set(left.map(({ id }) => id));
  const kept = cash.filter(({ traceId, low, high }) => ids.has(traceId) && (low !== 0 || high !== 0));
  await own(tx, changeSavings).addNew(kept.map((total) => ({ ...total, changeId: row.id })));
}

export const standingChanges: Standing<{ hash: string }> = {
  subject: "changes",
  async basisOf(scope) {
    const rows = await allChanges(scope);
    if (rows.length === 0) return null;
    const hash = hashOf([
      ...[METHOD, rows.map(termsOf), await timeZoneOf(scope), (await loadPriceSettings(scope)).revision],
      await own(scope, traceTotals).select({ digest: sql`sum(${traceTotals.digest})::text` }),
      await own(scope, people).select(digestOf(people.id, people.teamId)),
      await own(scope, seats).select(digestOf(seats.personId, seats.agent, seats.from, seats.until)),
    ]);
    return { hash };
  },
  isCurrent: (last, now) => last.hash === now.hash,
  async compute(context, _, signal) {
    const terms = { ...(await revisedPricing(context)), timeZone: await timeZoneOf(context), signal };
    const rows = await allChanges(context);
    const followed = [];
    for (const row of rows) followed.push(await withTraces(context, row, terms));
    const results = await followChanges(followed, terms.timeZone);
    await atomically(context, async (tx) => {
      for (const [index, result] of results.entries()) await store(tx, rows[index] as Row, result);
    });
  },
};
