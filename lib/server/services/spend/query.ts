import { dayIn, daysIn, monthOf, monthPeriod, type Period } from "@/lib/engine/calendar";
import { agentName } from "@/lib/reports/review/labels";
import { ServiceError } from "../error";
import type { Scope } from "../service";
import { type Owners, ownersOf } from "../traces/owners";
import { timeZoneOf } from "../workspaces/time-zone";
import type { SpendDimension, SpendQuery } from "./types";

const MOST_DAYS = 1_827;

export function checkPeriod(period: Period): Period {
  if (period.to < period.from) throw new ServiceError("invalid", "The period ends before it starts.");
  if (daysIn(period) > MOST_DAYS) throw new ServiceError("invalid", "A period can be at most five years long.");
  return period;
}

export async function readQuery(scope: Scope, { month, from, to, tagKey, ...filter }: SpendQuery) {
  if (month && (from || to)) throw new ServiceError("invalid", "Give a month or a first and last day, not both.");
  const timeZone = await timeZoneOf(scope);
  const last = to ?? dayIn(Date.now(), timeZone);
  const period = month ? monthPeriod(month) : checkPeriod({ from: from ?? `${monthOf(last)}-01`, to: last });
  return { timeZone, period, filter, tagKey };
}

const WITHOUT: Record<SpendDimension, string> = {
  ...{ person: "No person", team: "No team", project: "No project" },
  ...{ agent: "No agent", model: "Unnamed model", tag: "Without this tag" },
};

/** Gives what a key of a row is called. */
export async function loadNames(scope: Scope) {
  const owners: Owners = await ownersOf(scope);
  const names = new Map(Object.values(owners).flatMap((rows) => rows.map(({ id, name }) => [id, name] as const)));
  return (dimension: SpendDimension, key: string | null = null): string => {
    if (key === null) return WITHOUT[dimension];
    if (dimension === "agent") return agentName(key);
    return dimension === "model" || dimension === "tag" ? key : (names.get(key) ?? WITHOUT[dimension]);
  };
}
