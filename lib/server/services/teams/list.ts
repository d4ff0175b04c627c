import { and, count, eq, isNull, sql } from "drizzle-orm";
import { people, teams } from "@/db/schema/people";
import { defineService } from "../service";

export const listTeams = defineService({
  role: "viewer",
  run: async ({ db, workspaceId }) =>
    db
      .select({ id: teams.id, name: teams.name, people: count(people.id) })
      .from(teams)
      .leftJoin(people, and(eq(people.teamId, teams.id), isNull(people.mergedInto)))
      .where(eq(teams.workspaceId, workspaceId))
      .groupBy(teams.id)
      .orderBy(sql`lower(${teams.name})`),
});
