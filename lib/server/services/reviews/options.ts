import { and, count, desc, eq, gte, inArray, lt, max, min, type SQL, sql } from "drizzle-orm";
import { members, users } from "@/db/schema/auth";
import { traces } from "@/db/schema/traces";
import { dayIn, daysEnding, type Period } from "@/lib/engine/calendar";
import { EARLIEST_DAY, LAST_DAY } from "@/lib/reports/inputs";
import { agentName } from "@/lib/reports/review/labels";
import { own } from "../own";
import { type Context, defineService } from "../service";
import { tagKeysOf } from "../spend/get";
import { ownersOf } from "../traces/owners";
import { timeZoneOf } from "../workspaces/time-zone";
import { matches } from "./traces";

const DEFAULT_DAYS = 30;
const MOST_OPTIONS = 500;

const isPlausible = and(gte(traces.endedAt, new Date(EARLIEST_DAY)), lt(traces.endedAt, new Date(LAST_DAY)));

/** From the workspace's first call to its last, or to now if a clock ran ahead. */
export async function loggedSpan(context: Context, generated: boolean) {
  const ends = { first: min(traces.startedAt), last: max(traces.endedAt) };
  const [row] = await own(context, traces).select(ends, matches(context, generated, {}), isPlausible);
  return { from: row?.first?.getTime() ?? -Infinity, until: Math.min(row?.last?.getTime() ?? Infinity, Date.now()) };
}

/** The days that end with the latest call that has a cost, or else today. */
export async function latestPeriod(
  context: Context,
  { generated, days }: { generated: boolean; days: number },
): Promise<Period> {
  const priced = sql`max(${traces.endedAt}) filter (where ${traces.costUsd} > 0)`.mapWith(traces.endedAt);
  const latest = { priced, any: max(traces.endedAt) };
  const [row] = await own(context, traces).select(latest, matches(context, generated, {}), isPlausible);
  return daysEnding(dayIn((row?.priced ?? row?.any ?? new Date()).getTime(), await timeZoneOf(context)), days);
}

export type ReviewOptions = Awaited<ReturnType<typeof getReviewOptions>>;

/** What the form for a new review offers. It is for the sample traces if there are no others. */
export const getReviewOptions = defineService({
  role: "viewer",
  async run(context) {
    const { db } = context;
    const generated = (await db.$count(traces, matches(context, false, {}))) === 0;
    const commonest = async (value: SQL, nameOf = (text: string) => text) => {
      const all = own(context, traces)
        .select({ value: sql<string>`${value}`.as("value") }, eq(traces.generated, generated))
        .as("all_values");
      const rows = await db
        .select({ value: all.value })
        .from(all)
        .where(sql`${all.value} <> ''`)
        .groupBy(sql`1`)
        .orderBy(desc(count()), sql`1`)
        .limit(MOST_OPTIONS);
      return rows.map(({ value }) => ({ id: value, name: nameOf(value) }));
    };
    const owners = await ownersOf(context, generated);
    return {
      generated,
      timeZone: await timeZoneOf(context),
      tagKeys: await tagKeysOf(context, generated),
      hasTraces: !generated || (await db.$count(traces, matches(context, true, {}))) > 0,
      period: await latestPeriod(context, { generated, days: DEFAULT_DAYS }),
      choices: {
        project: owners.projects,
        agent: await commonest(sql`${traces.format}`, agentName),
        model: await commonest(sql`jsonb_array_elements_text(${traces.models})`),
        person: owners.people,
        team: owners.teams,
        tag: await commonest(sql`unnest(array(select key || '=' || value from jsonb_each_text(${traces.tags})))`),
      },
    };
  },
});

/** Those who can own a decision. */
export const listDecisionOwners = defineService({
  role: "viewer",
  async run(context) {
    const isMember = inArray(users.id, own(context, members).select({ id: members.userId }));
    return context.db.select({ id: users.id, name: users.name }).from(users).where(isMember).orderBy(users.name);
  },
});
