import { and, eq, gte, isNull, lte, min, ne, or } from "drizzle-orm";
import { z } from "zod";
import { people, seats } from "@/db/schema/people";
import { traces } from "@/db/schema/traces";
import { dayIn, monthOf } from "@/lib/engine/calendar";
import { FORMATS } from "@/lib/engine/importers";
import { dayInput, EARLIEST_DAY } from "@/lib/reports/inputs";
import { found, ServiceError } from "../error";
import { unmerged } from "../merged";
import { own } from "../own";
import { holdPeople } from "../people/identify";
import { atomically, byId, defineService, type Scope } from "../service";
import { timeZoneOf } from "../workspaces/time-zone";

/** The first of the month in which they first used the agent, or else of this month. */
async function firstMonth(scope: Scope, personId: string, agent: string): Promise<string> {
  const isTheirs = and(eq(traces.personId, personId), eq(traces.format, agent), eq(traces.generated, false));
  const isDated = gte(traces.startedAt, new Date(EARLIEST_DAY));
  const [used] = await own(scope, traces).select({ first: min(traces.startedAt) }, isTheirs, isDated);
  return `${monthOf(dayIn(used?.first?.getTime() ?? Date.now(), await timeZoneOf(scope)))}-01`;
}

/** Marks a person's use of an agent as paid for by a subscription. A new price is a new seat, from the day it began. */
export const setSeat = defineService({
  role: "member",
  input: z.object({
    id: z.uuid().optional(),
    personId: z.uuid(),
    agent: z.string().refine((agent) => FORMATS.some(({ id }) => id === agent), "Choose an agent."),
    monthlyUsd: z.number("Enter the seat's monthly price.").min(0, "A price cannot be negative.").max(100_000),
    from: dayInput.nullish(),
    until: dayInput.nullable().default(null),
  }),
  run: (context, { id, ...given }) =>
    atomically(context, async (tx) => {
      const { personId, agent, until } = given;
      await holdPeople(tx);
      found(await unmerged(tx, people, personId), "person");
      const from = given.from ?? (await firstMonth(tx, personId, agent));
      if (until && until < from) throw new ServiceError("invalid", "The seat ends before it starts.");
      const overlaps = await own(tx, seats).count(
        and(eq(seats.personId, personId), eq(seats.agent, agent), id ? ne(seats.id, id) : undefined),
        or(isNull(seats.until), gte(seats.until, from)),
        until ? lte(seats.from, until) : undefined,
      );
      if (overlaps > 0)
        throw new ServiceError("invalid", "They have a seat for this agent on some of these days. End that one first.");
      if (!id) return own(tx, seats).add({ ...given, from });
      found(await own(tx, seats).update(id, { ...given, from }), "seat");
      return { id };
    }),
});

export const removeSeat = defineService({
  role: "member",
  input: byId,
  async run(context, { id }) {
    found(await own(context, seats).delete(id), "seat");
  },
});
