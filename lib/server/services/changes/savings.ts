import { and, eq, lte, sql } from "drizzle-orm";
import { changeSavings, changes } from "@/db/schema/changes";
import { traces } from "@/db/schema/traces";
import type { Period } from "@/lib/engine/calendar";
import { sumSpreads } from "@/lib/engine/plan/changes/follow";
import { methodOf } from "@/lib/engine/plan/changes/registry";
import { adoptersIn } from "@/lib/engine/plan/changes/words";
import type { Spread } from "@/lib/engine/plan/shape";
import { plannedAs } from "../plans/agent-of";
import type { Scope } from "../service";
import { hasTags, ownedBy } from "../traces/filter";
import { allChanges } from "./standing";

type Filter = Partial<Record<"agent" | "person" | "team" | "project" | "tag", string>>;

interface Asked {
  generated?: boolean;
  /** `agent` is a format's id. */
  filter?: Filter;
}

/** Null where nothing is claimed. */
export const totalOf = (parts: Spread[]) => (parts.length > 0 ? sumSpreads(parts) : null);

/** The cash that each change saved on each day, in the order of the days. */
export function savedByDay({ db, workspaceId }: Scope, { generated = false, filter = {} }: Asked, to?: string) {
  const { agent, tag, ...owners } = filter;
  const { changeId, day } = changeSavings;
  const total = (end: keyof Spread) => sql<number>`sum(${changeSavings[end]})::float8`;
  return db
    .select({ changeId, day, low: total("low"), mid: total("mid"), high: total("high") })
    .from(changeSavings)
    .innerJoin(changes, eq(changes.id, changeId))
    .innerJoin(traces, eq(traces.id, changeSavings.traceId))
    .where(
      and(
        ...[eq(changeSavings.workspaceId, workspaceId), eq(changes.generated, generated)],
        ...[to ? lte(day, to) : undefined, agent ? eq(traces.format, agent) : undefined],
        ...[ownedBy(owners), hasTags(tag ? [tag] : [])],
      ),
    )
    .groupBy(changeId, day)
    .orderBy(day);
}

/** The changes made by the end of a period, and what they saved in it. It names nobody. */
export async function savingsIn(scope: Scope, { period, ...asked }: Asked & { period: Period }) {
  const { generated = false, filter = {} } = asked;
  const toDate = await savedByDay(scope, asked, period.to);
  const inPeriod = toDate.filter(({ day }) => day >= period.from);
  const agent = filter.agent && plannedAs({ agent: filter.agent, models: [] });
  const isForOthers = (theirs: Filter) =>
    (["person", "team", "project"] as const).some((key) => filter[key] && theirs[key] && filter[key] !== theirs[key]);
  const listed = (await allChanges(scope, generated)).filter(
    (row) =>
      toDate.some(({ changeId }) => changeId === row.id) ||
      (row.day <= period.to && (!agent || row.agent === agent) && !isForOthers(row.filter)),
  );
  return {
    changes: listed.map(({ id, title, isOwnTitle, agent, day, predicted, setting, result }) => ({
      ...{ id, title, isOwnTitle, agent, day, predicted, method: methodOf({ agent, setting }) },
      verdict: result?.verdict ?? "pending",
      adopters: result ? adoptersIn(result) : 0,
      people: result?.people.length ?? 0,
      savedUsd: totalOf(inPeriod.filter(({ changeId }) => changeId === id)),
    })),
    savedUsd: totalOf(inPeriod),
    toDateUsd: totalOf(toDate),
  };
}
