import { and, count, countDistinct, eq, inArray } from "drizzle-orm";
import { traceSpend } from "@/db/schema/spend";
import { currentPlans } from "@/db/schema/standing";
import { traces } from "@/db/schema/traces";
import { dayIn, daysEnding, daysIn, type Period, spanOf } from "@/lib/engine/calendar";
import { sumOf } from "@/lib/engine/stats/basics";
import { found } from "../error";
import { own } from "../own";
import { loadPriceSettings, workspacePricing } from "../prices/pricing";
import type { Scope } from "../service";
import { loggedDays } from "../spend/month";
import { amountOf, groupCells, readCells, spendMatching, spentIn } from "../spend/rows";
import type { Standing } from "../standing";
import { holdsTraces } from "../trace-totals";
import { timeZoneOf } from "../workspaces/time-zone";
import { computePlan } from "./compute";

/** A plan is for the way the team works now, unless that leaves too few traces. */
const DAYS = { usual: 30, most: 90 };
const ENOUGH_TRACES = 30;
/** More would choose no other period. */
const COUNTED_TRACES = 2 * ENOUGH_TRACES;
/** A plan takes minutes of a core, so smaller news than this waits for a day. */
const DRIFT = 0.1;
const DAY_MS = 86_400_000;

interface Basis {
  generated: boolean;
  period: Period;
  /** The period holds all the logs, so their own dates tell how long they took. */
  isWhole: boolean;
  priceRevision: number;
  traces: number;
  calls: number;
  usd: number;
}

/** The sample data is planned for until there is any other. */
export async function hasOnlySamples(scope: Scope): Promise<boolean> {
  return !(await holdsTraces(scope, false)) && (await holdsTraces(scope, true));
}

function spentAmong(scope: Scope, generated: boolean, period: Period) {
  return and(spendMatching(scope, { generated }), spentIn(period, period.timeZone ?? "UTC"));
}

/** Counts no further than `COUNTED_TRACES`, so that it need read no more than the period's first buckets. */
async function countUpTo(scope: Scope, generated: boolean, period: Period, buckets = 1_000): Promise<number> {
  const first = scope.db
    .select({ id: traceSpend.traceId })
    .from(traceSpend)
    .innerJoin(traces, eq(traces.id, traceSpend.traceId))
    .where(spentAmong(scope, generated, period))
    .orderBy(traceSpend.at)
    .limit(buckets)
    .as("first");
  const read = found(await scope.db.select({ buckets: count(), traces: countDistinct(first.id) }).from(first), "trace");
  if (read.traces >= COUNTED_TRACES) return COUNTED_TRACES;
  return read.buckets < buckets ? read.traces : countUpTo(scope, generated, period, buckets * 10);
}

async function sizeOf(scope: Scope, generated: boolean, period: Period) {
  const { calls, costUsd } = amountOf(await readCells(scope, { period, filter: { generated }, by: [] }));
  return { traces: await countUpTo(scope, generated, period), calls, usd: costUsd ?? 0 };
}

export const standingPlan: Standing<Basis> = {
  subject: "plan",
  async basisOf(scope) {
    const [generated, timeZone] = [await hasOnlySamples(scope), await timeZoneOf(scope)];
    const { firstDay, lastDay } = await loggedDays(scope, { generated }, dayIn(Date.now(), timeZone), timeZone);
    if (!firstDay || !lastDay) return null;
    const latest = async (days: number) => {
      const { from } = daysEnding(lastDay, days);
      const isWhole = from <= firstDay;
      const period = { from: isWhole ? firstDay : from, to: lastDay, timeZone };
      return { period, isWhole, ...(await sizeOf(scope, generated, period)) };
    };
    const isEnough = ({ isWhole, traces }: Pick<Basis, "isWhole" | "traces">) => isWhole || traces >= ENOUGH_TRACES;
    let chosen = await latest(DAYS.usual);
    if (!isEnough(chosen)) chosen = await latest(DAYS.most);
    if (!isEnough(chosen)) {
      // A first test today must not hide the older logs that it came from.
      const all = await latest(daysIn({ from: firstDay, to: lastDay }));
      if (all.traces > 2 * chosen.traces) chosen = all;
    }
    return { ...chosen, generated, priceRevision: (await loadPriceSettings(scope)).revision };
  },
  isCurrent(last, now, ageMs) {
    const allowed = ageMs < DAY_MS ? DRIFT : 1e-9;
    const isNear = (key: "traces" | "calls" | "usd") => Math.abs(now[key] - last[key]) <= allowed * last[key];
    const isAlike = last.generated === now.generated && last.priceRevision === now.priceRevision;
    return isAlike && isNear("traces") && isNear("calls") && isNear("usd");
  },
  async compute(context, { generated, period, isWhole }, signal) {
    const spent = groupCells(await readCells(context, { period, filter: { generated }, by: ["trace"] }), ["trace"]);
    const costs = new Map(spent.map(({ keys, costUsd }) => [keys.trace, costUsd ?? 0]));
    const inPeriod = own(context, traceSpend).select(
      { id: traceSpend.traceId },
      spentIn(period, period.timeZone ?? "UTC"),
    );
    const { id, versionId, createdAt, startedAt, endedAt } = traces;
    const listed = await own(context, traces)
      .select({ id, versionId, createdAt, startedAt, endedAt }, inArray(id, inPeriod))
      .orderBy(createdAt, id);
    const chosen = listed.flatMap((row) =>
      costs.has(row.id) ? { ...row, name: "", cost: costs.get(row.id) ?? 0 } : [],
    );
    const { plan } = await computePlan(context, {
      ...{ traces: chosen, signal, request: { scenario: {}, pricing: await workspacePricing(context) } },
      within: spanOf(period),
      days: isWhole ? undefined : daysIn(period),
    });
    const seatValueUsd = sumOf(spent, (row) => row.seatValueUsd ?? 0);
    const { from, to } = period;
    await own(context, currentPlans).put({ generated, from, to, traces: chosen.length, seatValueUsd, plan });
  },
};
