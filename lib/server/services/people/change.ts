import { eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { identities, people, seats, teams } from "@/db/schema/people";
import { traces } from "@/db/schema/traces";
import { agentName } from "@/lib/reports/review/labels";
import { found, ServiceError } from "../error";
import { markMerged, mergeInput, unmerged } from "../merged";
import { own } from "../own";
import { inTurn } from "../prices/change";
import { atomically, byId, defineService, type Scope } from "../service";
import { holdPeople, personNamed } from "./identify";

const name = z.string().trim().min(1, "Name the person.").max(200);

/** Gives the person who is known by that name, if there is one. */
export const addPerson = defineService({
  role: "member",
  input: z.object({ name }),
  run: (context, { name }) => atomically(context, async (tx) => ({ id: await personNamed(tx, name) })),
});

/** All of a person's spend, past months included, counts for the team that they are in now. */
export const updatePerson = defineService({
  role: "member",
  input: byId.extend({ name: name.optional(), teamId: z.uuid().nullable().optional() }),
  async run(context, { id, name, teamId }) {
    const person = found(await unmerged(context, people, id), "person");
    if (teamId) await own(context, teams).load(teamId, "team");
    await own(context, people).update(id, { name: name ?? person.name, teamId });
  },
});

/** One person with two seats for the same days would be charged for both. */
async function refuseDoubleSeats(scope: Scope, ...ids: [string, string]): Promise<void> {
  const { agent, from, until } = seats;
  const held = await own(scope, seats).select({ agent, from, until }, inArray(seats.personId, ids)).orderBy(from);
  const double = held.find((seat, index) =>
    held.slice(0, index).some((earlier) => earlier.agent === seat.agent && seat.from <= (earlier.until ?? seat.from)),
  );
  if (double)
    throw new ServiceError(
      "invalid",
      `Both have a seat for ${agentName(double.agent)} on the same days. Remove one first.`,
    );
}

/** The one who stays gets the other's traces, identities and seats, and their team if they have none. */
export const mergePeople = defineService({
  role: "member",
  input: mergeInput,
  run: (context, { id, intoId }) =>
    inTurn(context, async (turn) => {
      await holdPeople(turn);
      await markMerged(turn, people, "person", { id, intoId });
      await refuseDoubleSeats(turn, id, intoId);
      const table = own(turn, people);
      const teamId = (await table.load(intoId, "person")).teamId ?? (await table.load(id, "person")).teamId;
      await table.update(intoId, { teamId });
      await own(turn, identities).update(eq(identities.personId, id), { personId: intoId });
      await own(turn, seats).update(eq(seats.personId, id), { personId: intoId });
      await own(turn, traces).update(eq(traces.sentPersonId, id), { sentPersonId: intoId });
      await own(turn, traces).update(eq(traces.givenPersonId, id), { givenPersonId: intoId });
    }),
});
