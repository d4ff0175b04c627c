import { and, eq, gt, gte, isNotNull, lt, notExists, sql } from "drizzle-orm";
import { traceSpend } from "@/db/schema/spend";
import { traceTotals } from "@/db/schema/totals";
import { traces } from "@/db/schema/traces";
import { isSpike, USUAL_DAYS, usualUsdOf } from "@/lib/engine/billing/spikes";
import { addDays, daysOf, monthOf, monthPeriod, type Period } from "@/lib/engine/calendar";
import { groupBy } from "@/lib/engine/lists";
import { EPISODE_FORMAT } from "@/lib/engine/trace/episode";
import { REVISION } from "@/lib/engine/trace/revision";
import { EXPERIMENT_ID } from "@/lib/gateway/marks";
import { LAST_DAY } from "@/lib/reports/inputs";
import { own } from "../own";
import { defineService, type Scope } from "../service";
import { midnightsOf } from "../totals/days";
import { isOfKind, tally } from "../trace-totals";
import { loggedDays, monthSpend } from "./month";
import { loadNames, readQuery } from "./query";
import { amountOf, type Cell, groupCells, readCells, spendMatching } from "./rows";
import { seatFees } from "./seat-fees";
import { SPEND_DIMENSIONS, type SpendAmount, type SpendDimension, type SpendFilter, spendQuery } from "./types";

export type SpendReport = Awaited<ReturnType<typeof getSpend>>;

/** Its `id` is null for the calls that have none. */
export type SpendGroup = SpendAmount & { id: string | null; name: string };

function dailyOf(cells: Cell<"day">[], withEarlier: Period) {
  const byDay = groupBy(cells, ({ day }) => day);
  const days = daysOf(withEarlier).map((day) => ({ day, ...amountOf(byDay.get(day) ?? []) }));
  return days.slice(USUAL_DAYS).map((day, index) => {
    const usualUsd = usualUsdOf(days.slice(index, index + USUAL_DAYS).map(({ costUsd }) => costUsd));
    return { ...day, isSpike: isSpike(day.costUsd, usualUsd) };
  });
}

/** Each of these is read from a grain of the totals that has few rows. */
const READ_APART: SpendDimension[][] = [["person", "team", "agent"], ["project"], ["model"], ["tag"]];

async function breakdownsOf(scope: Scope, period: Period, filter: SpendFilter, tagKey?: string) {
  const nameOf = await loadNames(scope);
  // Under a filter they would all read the same rows.
  const readings = SPEND_DIMENSIONS.some((dimension) => filter[dimension]) ? [SPEND_DIMENSIONS] : READ_APART;
  const groups = new Map<SpendDimension, SpendGroup[]>();
  for (const by of readings) {
    const cells = await readCells(scope, { period, filter, tagKey, by });
    for (const dimension of by) {
      const rows = groupCells(dimension === "tag" && !tagKey ? [] : cells, [dimension]);
      const named = (id: string | null = null) => ({ id, name: nameOf(dimension, id) });
      groups.set(
        dimension,
        rows.map(({ keys, ...amount }) => ({ ...named(keys[dimension]), ...amount })),
      );
    }
  }
  const inOrder = SPEND_DIMENSIONS.map((dimension) => [dimension, groups.get(dimension)]);
  return Object.fromEntries(inOrder) as Record<SpendDimension, SpendGroup[]>;
}

/** Newest first. */
async function monthsWithSpend(scope: Scope, filter: SpendFilter, timeZone: string): Promise<string[]> {
  const { firstDay, lastDay } = await loggedDays(scope, filter, LAST_DAY, timeZone);
  if (!firstDay || !lastDay) return [];
  const firsts = [`${monthOf(firstDay)}-01`];
  for (let day = firstDay; day <= lastDay; firsts.push(day)) day = addDays(monthPeriod(monthOf(day)).to, 1);
  const firstCall = scope.db
    .select({ at: traceSpend.at })
    .from(traceSpend)
    .innerJoin(traces, eq(traces.id, traceSpend.traceId))
    .where(and(spendMatching(scope, filter), gte(traceSpend.at, sql`month.start`), lt(traceSpend.at, sql`month.until`)))
    .orderBy(traceSpend.at)
    .limit(1);
  const [starts, ends] = [midnightsOf(firsts.slice(0, -1), timeZone), midnightsOf(firsts.slice(1), timeZone)];
  const rows = await scope.db
    .select({ place: sql<number>`place::int` })
    .from(sql`unnest(${starts}, ${ends}) with ordinality as month(start, until, place)`)
    .where(isNotNull(firstCall));
  const places = new Set(rows.map(({ place }) => place));
  return firsts.flatMap((day, index) => (places.has(index + 1) ? monthOf(day) : [])).reverse();
}

const MOST_TAG_KEYS = 100;

/** The commonest first. A test's id would only repeat its name. */
export async function tagKeysOf(scope: Scope, generated: boolean): Promise<string[]> {
  const rows = await tally(scope, sql`jsonb_object_keys(${traceTotals.tags})`, isOfKind(generated)).limit(
    MOST_TAG_KEYS,
  );
  return rows.flatMap(({ value }) => (value === EXPERIMENT_ID ? [] : value));
}

/** Traces of an earlier release that the upgrade has not reached yet. No figure holds them. */
function countPending(scope: Scope): Promise<number> {
  const buckets = scope.db.select({ id: traceSpend.traceId }).from(traceSpend).where(eq(traceSpend.traceId, traces.id));
  return own(scope, traces).count(lt(traces.revision, REVISION), gt(traces.calls, 0), notExists(buckets));
}

/** A period's recorded spend by day and by owner, with the month's figures. It reads no trace's content. */
export const getSpend = defineService({
  role: "viewer",
  input: spendQuery,
  async run(context, query) {
    const { timeZone, period, filter, ...chosen } = await readQuery(context, query);
    const { generated = false } = filter;
    const tagKeys = await tagKeysOf(context, generated);
    const tagKey = chosen.tagKey ?? tagKeys[0];
    const withEarlier = { from: addDays(period.from, -USUAL_DAYS), to: period.to };
    const read = await readCells(context, { period: withEarlier, filter, by: ["day"] });
    const amountIn = async (period: Period | null, other?: SpendFilter) =>
      amountOf(await readCells(context, { period, filter: { ...filter, ...other }, by: [] }));
    return {
      ...{ timeZone, period, filter, tagKey: tagKey ?? null, tagKeys },
      months: await monthSpend(context, filter),
      monthsWithSpend: await monthsWithSpend(context, { generated }, timeZone),
      total: amountOf(read.filter(({ day }) => day !== null && day >= period.from)),
      seatFeesUsd: await seatFees(context, period, filter),
      days: dailyOf(read, withEarlier),
      by: await breakdownsOf(context, period, filter, tagKey),
      /** In no other figure. The undated calls are all that match the filter, since they are in no period. */
      apart: {
        undated: await amountIn(null),
        samples: generated ? amountOf([]) : await amountIn(period, { generated: true }),
        episodes: filter.agent ? amountOf([]) : await amountIn(period, { agent: EPISODE_FORMAT.id }),
      },
      pendingTraces: await countPending(context),
    };
  },
});
