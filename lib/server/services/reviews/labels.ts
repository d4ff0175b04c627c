import { eq } from "drizzle-orm";
import { identities, people, teams } from "@/db/schema/people";
import { projects } from "@/db/schema/projects";
import { Labels } from "@/lib/reports/review/labels";
import { own } from "../own";
import type { Scope } from "../service";

/** Knows people, teams and projects by their ids, by those merged into them, and members by their user ids too. */
export async function loadLabels(scope: Scope): Promise<Labels> {
  const owners = new Map<string, { id: string; name: string }>();
  const alias = (other: string, id: string | null) => {
    const owner = owners.get(id ?? "");
    if (owner) owners.set(other, owner);
  };
  for (const team of await own(scope, teams).select({ id: teams.id, name: teams.name })) owners.set(team.id, team);
  for (const table of [people, projects]) {
    const rows = await own(scope, table).select({ id: table.id, name: table.name, mergedInto: table.mergedInto });
    for (const row of rows) owners.set(row.id, row);
    for (const { id, mergedInto } of rows) alias(id, mergedInto);
  }
  const { value, personId, kind } = identities;
  for (const row of await own(scope, identities).select({ value, personId }, eq(kind, "member")))
    alias(row.value, row.personId);
  return new Labels(owners);
}
