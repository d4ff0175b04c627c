import { eq, isNotNull, isNull, not, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { identities, people, seats } from "@/db/schema/people";
import { traceTotals } from "@/db/schema/totals";
import { traces } from "@/db/schema/traces";
import { groupBy } from "@/lib/engine/lists";
import { sum } from "@/lib/engine/stats/basics";
import { own } from "../own";
import { isSamplePerson } from "../sample-people";
import { defineService } from "../service";
import { hasTraces, traceCount } from "../trace-totals";

export type Person = Awaited<ReturnType<typeof listPeople>>[number];

const byPerson = <Row extends { personId: string | null }>(rows: Row[]) => groupBy(rows, (row) => row.personId);

/** `seatHints` are the agents whose logs name a subscription, and for which the person has no seat. */
export const listPeople = defineService({
  role: "viewer",
  async run(context) {
    const { personId, format } = traceTotals;
    const ofLatest = (column: PgColumn, which = sql`true`) => sql`(select ${column} from ${traces}
      where person_id = ${traceTotals}.person_id and format = ${traceTotals}.format and not generated and ${which}
      order by ended_at desc nulls last limit 1)`;
    const lastAt = ofLatest(traces.endedAt).mapWith(traces.endedAt) as SQL<Date | null>;
    const plan = ofLatest(traces.subscription, isNotNull(traces.subscription)) as SQL<string | null>;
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
      own(context, traceTotals)
        .select({ personId, agent: format, traces: traceCount, lastAt, plan }, not(traceTotals.generated))
        .groupBy(personId, format)
        .having(hasTraces)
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
