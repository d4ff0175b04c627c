import { and, eq, gt, gte, inArray, lt, max, min, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { members, users } from "@/db/schema/auth";
import { traceTotals } from "@/db/schema/totals";
import { traces } from "@/db/schema/traces";
import { dayIn, daysEnding, type Period } from "@/lib/engine/calendar";
import { EARLIEST_DAY, LAST_DAY } from "@/lib/reports/inputs";
import { agentName } from "@/lib/reports/review/labels";
import { own } from "../own";
import { type Context, defineService } from "../service";
import { tagKeysOf } from "../spend/get";
import { holdsTraces, tally } from "../trace-totals";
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
  const latest = async (which?: SQL) => {
    const last = { at: max(traces.endedAt) };
    const [row] = await own(context, traces).select(last, matches(context, generated, {}), isPlausible, which);
    return row?.at;
  };
  const at = (await latest(gt(traces.costUsd, 0))) ?? (await latest()) ?? new Date();
  return daysEnding(dayIn(at.getTime(), await timeZoneOf(context)), days);
}

export type ReviewOptions = Awaited<ReturnType<typeof getReviewOptions>>;

/** What the form for a new review offers. It is for the sample traces if there are no others. */
export const getReviewOptions = defineService({
  role: "viewer",
  async run(context) {
    const generated = !(await holdsTraces(context, false));
    const commonest = async (value: SQLWrapper, nameOf = (text: string) => text) => {
      const rows = await tally(context, value, eq(traceTotals.generated, generated)).limit(MOST_OPTIONS);
      return rows.flatMap(({ value }) => (value ? { id: value, name: nameOf(value) } : []));
    };
    const owners = await ownersOf(context, generated);
    return {
      generated,
      timeZone: await timeZoneOf(context),
      tagKeys: await tagKeysOf(context, generated),
      hasTraces: !generated || (await holdsTraces(context, true)),
      period: await latestPeriod(context, { generated, days: DEFAULT_DAYS }),
      choices: {
        project: owners.projects,
        agent: await commonest(traceTotals.format, agentName),
        model: await commonest(sql`jsonb_array_elements_text(${traceTotals.models})`),
        person: owners.people,
        team: owners.teams,
        tag: await commonest(sql`unnest(array(select key || '=' || value from jsonb_each_text(${traceTotals.tags})))`),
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
