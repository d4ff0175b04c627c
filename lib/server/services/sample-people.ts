import { and, eq, inArray, isNotNull, notInArray, type SQL } from "drizzle-orm";
import { identities, people } from "@/db/schema/people";
import { traceTotals } from "@/db/schema/totals";
import { SAMPLE_PEOPLE } from "@/lib/engine/lab/samples/team";
import { own } from "./own";
import type { Scope } from "./service";
import { valuesOf } from "./trace-totals";

const KNOWN_AS = SAMPLE_PEOPLE.map((name) => name.toLowerCase());

/** The people who came with the sample data. One who was given a real trace is no longer among them. */
export function isSamplePerson(scope: Scope): SQL {
  const named = own(scope, identities).select(
    { id: identities.personId },
    eq(identities.kind, "name"),
    inArray(identities.value, KNOWN_AS),
  );
  const real = valuesOf(scope, traceTotals.personId, eq(traceTotals.generated, false), isNotNull(traceTotals.personId));
  return and(inArray(people.id, named), notInArray(people.id, real)) as SQL;
}
