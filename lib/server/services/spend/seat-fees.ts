import { and, eq } from "drizzle-orm";
import { seats } from "@/db/schema/people";
import { daysIn, daysOf, monthOf, monthPeriod, type Period } from "@/lib/engine/calendar";
import { groupBy } from "@/lib/engine/lists";
import { sum } from "@/lib/engine/stats/basics";
import type { Scope } from "../service";
import { isOfPeople } from "../traces/filter";
import type { SpendFilter } from "./types";

/**
 * What the seats cost in a period, each day as its share of its month. Null under a filter for a project, a model or a
 * tag, among which a seat's price cannot be divided.
 */
export async function seatFees(
  { db, workspaceId }: Scope,
  period: Period,
  filter: SpendFilter,
): Promise<number | null> {
  if (filter.generated) return 0;
  const held = await db
    .select({ monthlyUsd: seats.monthlyUsd, from: seats.from, until: seats.until })
    .from(seats)
    .where(
      and(
        eq(seats.workspaceId, workspaceId),
        filter.agent ? eq(seats.agent, filter.agent) : undefined,
        isOfPeople(seats.personId, filter),
      ),
    );
  if (held.length > 0 && (filter.project || filter.model || filter.tag)) return null;
  const fees = [...groupBy(daysOf(period), monthOf)].flatMap(([month, days]) =>
    held.map(({ monthlyUsd, from, until }) => {
      const covered = days.filter((day) => from <= day && day <= (until ?? day));
      return (monthlyUsd * covered.length) / daysIn(monthPeriod(month));
    }),
  );
  return sum(fees);
}
