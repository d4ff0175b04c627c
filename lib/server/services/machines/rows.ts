import { people } from "@/db/schema/people";
import { own } from "../own";
import type { Scope } from "../service";

/** That of the person whom they were merged into, if they were. */
export async function nameOfPerson(scope: Scope, id: string): Promise<string> {
  const { name, mergedInto } = await own(scope, people).load(id, "person");
  return mergedInto ? nameOfPerson(scope, mergedInto) : name;
}
