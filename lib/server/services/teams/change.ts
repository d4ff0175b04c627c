import { sql } from "drizzle-orm";
import { z } from "zod";
import { storableText } from "@/db/columns";
import { teams } from "@/db/schema/people";
import { found, ServiceError } from "../error";
import { own } from "../own";
import { holdPeople } from "../people/identify";
import { atomically, byId, defineService } from "../service";

export const saveTeam = defineService({
  role: "member",
  input: z.object({ id: z.uuid().optional(), name: z.string().trim().min(1, "Name the team.").max(100) }),
  run: (context, { id, name }) =>
    atomically(context, async (tx) => {
      await holdPeople(tx);
      const namesake = await own(tx, teams).find(sql`lower(${teams.name}) = lower(${storableText(name)})`);
      if (namesake && namesake.id !== id) throw new ServiceError("invalid", "Another team has this name.");
      if (!id) return own(tx, teams).add({ name });
      found(await own(tx, teams).update(id, { name }), "team");
      return { id };
    }),
});

/** Its people stay, without a team. */
export const deleteTeam = defineService({
  role: "member",
  input: byId,
  async run(context, { id }) {
    found(await own(context, teams).delete(id), "team");
  },
});
