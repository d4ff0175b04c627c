import { and, eq, not, type SQL, sql } from "drizzle-orm";
import { seats } from "@/db/schema/people";
import { spendTotals } from "@/db/schema/totals";
import type { traces } from "@/db/schema/traces";
import { digestOf } from "../digest";
import { own } from "../own";
import type { Scope } from "../service";

const { personId, agent, from, until } = seats;

/** With `held` joined on `isTheirs`, `covers` tells whether a subscription paid for a row's calls on a day. */
export function seatsOf(scope: Scope, owners: typeof traces | typeof spendTotals) {
  const held = own(scope, seats)
    .select({ personId, agent, days: sql`array_agg(daterange(${from}, ${until}, '[]'))`.as("days") })
    .groupBy(personId, agent)
    .as("held");
  return {
    held,
    isTheirs: and(eq(held.personId, owners.personId), eq(held.agent, owners.format), not(owners.generated)),
    // A call without a date is taken to be on a seat that is still held.
    covers: (day: SQL) => sql`coalesce(coalesce(${day}, 'infinity') <@ any(${held.days}), false)`,
  };
}

/** Of all that `covers` depends on. */
export function seatsDigest(scope: Scope, timeZone: string): SQL {
  return sql`${own(scope, seats).select(digestOf(personId, agent, from, until, sql`${timeZone}::text`))}`;
}

export function hasOtherSeats(scope: Scope, timeZone: string): SQL {
  return sql`${spendTotals.seatsDigest} is distinct from ${seatsDigest(scope, timeZone)}`;
}
