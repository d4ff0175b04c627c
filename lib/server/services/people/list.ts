import { count, eq, isNotNull, isNull, max, not, sql } from "drizzle-orm";
import { identities, people, seats } from "@/db/schema/people";
import { traces } from "@/db/schema/traces";
import { groupBy } from "@/lib/engine/lists";
import { sum } from "@/lib/engine/stats/basics";
import { own } from "../own";
import { isSamplePerson } from "../sample-people";
import { defineService } from "../service";

export type Person = Awaited<ReturnType<typeof listPeople>>[number];

const byPerson = <Row extends { personId: string | null }>(rows: Row[]) => groupBy(rows, (row) => row.personId);

/** `seatHints` are the agents whose logs name a subscription, and for which the person has no seat. */
export const listPeople = defineService({
  role: "viewer",
  async run(context) {
    const { personId, format, subscription, endedAt } = traces;
    const plan = sql<string | null>`(array_agg(${subscription} order by ${endedAt} desc nulls last)
      filter (where ${isNotNull(subscription)}))[1]`;
    const [rows, known, held, used] = await Promise.all([
      own(context, people)
        .select(
          { id: people.id, name: people.name, teamId: people.teamId },
          isNull(people.mergedInto),
          not(isSamplePerson(context)),
        )
        .orderBy(sql`lower(${people.name})`, people.createdAt),
      own(context, identities)
        .select({ personId: identities.personId, kind: identities.kind, value: identities.value })
        .orderBy(identities.kind, identities.value)
        .then(byPerson),
      context.db
        .select()
        .from(seats)
        .where(eq(seats.workspaceId, context.workspaceId))
        .orderBy(seats.from)
        .then(byPerson),
      own(context, traces)
        .select({ personId, agent: format, traces: count(), lastAt: max(endedAt), plan }, eq(traces.generated, false))
        .groupBy(personId, format)
        .orderBy(format)
        .then(byPerson),
    ]);
    return rows.map((person) => {
      const agents = (used.get(person.id) ?? []).map(({ personId: _, ...use }) => use);
      const theirs = (held.get(person.id) ?? []).map(({ workspaceId: _, createdAt: __, ...seat }) => seat);
      return {
        ...person,
        identities: (known.get(person.id) ?? []).map(({ kind, value }) => ({ kind, value })),
        traces: sum(agents.map((use) => use.traces)),
        agents,
        seats: theirs,
        seatHints: agents.flatMap(({ agent, plan }) =>
          plan && !theirs.some((seat) => seat.agent === agent) ? { agent, plan } : [],
        ),
      };
    });
  },
});
