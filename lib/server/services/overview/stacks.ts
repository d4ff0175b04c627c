import { groupBy } from "@/lib/engine/lists";
import { sum } from "@/lib/engine/stats/basics";
import type { Scope } from "../service";
import type { SpendReport } from "../spend/get";
import { spendRows } from "../spend/rows";
import { SPEND_DIMENSIONS, type SpendDimension } from "../spend/types";

export const STACKS = [...SPEND_DIMENSIONS, "payment"] as const;
export type Stack = (typeof STACKS)[number];

/** One colour of the chart. */
export interface Layer {
  name: string;
  usdByDay: Record<string, number>;
  /** It stands for all those that have no colour of their own. */
  isRest?: boolean;
}

const MOST_LAYERS = 6;

function byPayment({ days }: SpendReport): Layer[] {
  const of = (key: "cashUsd" | "seatValueUsd") => Object.fromEntries(days.map((day) => [day.day, day[key] ?? 0]));
  return [
    { name: "Paid by the token", usdByDay: of("cashUsd") },
    { name: "On seats, at token prices", usdByDay: of("seatValueUsd"), isRest: true },
  ];
}

/** The largest first. Each day's layers add up to its cost. */
export async function layersOf(scope: Scope, report: SpendReport, stack: Stack): Promise<Layer[]> {
  if (stack === "payment") return byPayment(report);
  const { period, filter, tagKey } = report;
  const by: ("day" | SpendDimension)[] = ["day", stack];
  const rows = await spendRows(scope, { period, filter, tagKey: tagKey ?? undefined, by });
  const usdByDay = (groups: { id: string | null }[]) => {
    const ids = new Set(groups.map(({ id }) => id));
    const theirs = rows.filter(({ keys }) => ids.has(keys[stack] ?? null));
    const days = [...groupBy(theirs, ({ keys }) => keys.day)];
    return Object.fromEntries(days.map(([day, own]) => [day, sum(own.map(({ costUsd }) => costUsd ?? 0))]));
  };
  const groups = report.by[stack].filter(({ costUsd }) => costUsd);
  const named = groups.length > MOST_LAYERS ? groups.slice(0, MOST_LAYERS - 1) : groups;
  const rest = groups.slice(named.length);
  return [
    ...named.map((group) => ({ name: group.name, usdByDay: usdByDay([group]) })),
    ...(rest.length > 0 ? [{ name: `${rest.length} others`, usdByDay: usdByDay(rest), isRest: true }] : []),
  ];
}
