import { eq, inArray, isNull, not, sql } from "drizzle-orm";
import { people, teams } from "@/db/schema/people";
import { projects } from "@/db/schema/projects";
import { traceTotals } from "@/db/schema/totals";
import { own } from "../own";
import { isSamplePerson } from "../sample-people";
import type { Scope } from "../service";
import { valuesOf } from "../trace-totals";

export type Owners = Awaited<ReturnType<typeof ownersOf>>;

/** All that spend can belong to, by name. A project without traces, or without any of the kind asked for, is left out. */
export async function ownersOf(scope: Scope, generated?: boolean) {
  const isOfKind = generated === undefined ? undefined : eq(traceTotals.generated, generated);
  const hasTraces = inArray(projects.id, valuesOf(scope, traceTotals.projectId, isOfKind));
  const byName = sql`lower(name), id`;
  return {
    people: await own(scope, people)
      .select(
        { id: people.id, name: people.name },
        isNull(people.mergedInto),
        generated === false ? not(isSamplePerson(scope)) : undefined,
      )
      .orderBy(byName),
    teams: await own(scope, teams).select({ id: teams.id, name: teams.name }).orderBy(byName),
    projects: await own(scope, projects).select({ id: projects.id, name: projects.name }, hasTraces).orderBy(byName),
  };
}
