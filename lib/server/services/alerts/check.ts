import { lte, or, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { z } from "zod";
import { alertMarks, alerts, webhooks } from "@/db/schema/alerts";
import { workspaces } from "@/db/schema/auth";
import { budgets } from "@/db/schema/budgets";
import { machines } from "@/db/schema/machines";
import { reviewRepeats } from "@/db/schema/reviews";
import { traceSpend } from "@/db/schema/spend";
import { own } from "../own";
import { atomically, type Context, defineService } from "../service";
import { deliverPending } from "../webhook/deliver";
import { momentOf } from "../workspaces/moment";
import { checkBudgets } from "./checks/budgets";
import { checkCache } from "./checks/cache";
import type { Check, Finding } from "./checks/finding";
import { checkMachines } from "./checks/quiet";
import { checkReviews } from "./checks/reviews";
import { checkRunaways } from "./checks/runaway";
import { rulesOf } from "./rules";

const CHECKS: Check[] = [checkBudgets, checkRunaways, checkCache, checkMachines, checkReviews];

const has = (table: PgTable & { workspaceId: PgColumn }, which: SQL = sql`true`) =>
  sql`exists (select from ${table} where ${table.workspaceId} = ${workspaces.id} and ${which})`;

/** The workspaces in which a check could find or send anything. */
export const mayAlert = or(
  ...[budgets, machines, reviewRepeats, webhooks].map((table) => has(table)),
  has(traceSpend, sql`${traceSpend.at} > now() - interval '3 days'`),
);

/** Of two checks that run at once, only one can add the mark. */
function raise(context: Context, { key, covers = [], silentDays, ...alert }: Finding, now: number) {
  const until = new Date(now + silentDays * 86_400_000);
  return atomically(context, async (tx) => {
    if (!(await own(tx, alertMarks).addNew([{ key, until }]))) return;
    await own(tx, alertMarks).addNew(covers.map((key) => ({ key, until })));
    const delivery = (await own(tx, webhooks).count()) > 0 ? "pending" : null;
    await own(tx, alerts).add({ ...alert, delivery, createdAt: new Date(now) });
  });
}

export const checkAlerts = defineService({
  role: "member",
  input: z.object({ signal: z.instanceof(AbortSignal), now: z.number().default(Date.now) }),
  async run(context, { signal, now }) {
    const [moment, rules] = [await momentOf(context, now), await rulesOf(context)];
    await own(context, alertMarks).delete(lte(alertMarks.until, new Date(now)));
    for (const check of CHECKS) {
      for (const finding of await check(context, moment, rules)) await raise(context, finding, now);
    }
    await deliverPending(context, now, signal);
  },
});
