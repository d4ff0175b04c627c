import { eq, isNull, or, sql } from "drizzle-orm";
import { z } from "zod";
import type { people } from "@/db/schema/people";
import type { projects } from "@/db/schema/projects";
import { found, ServiceError } from "./error";
import { own } from "./own";
import type { Scope } from "./service";

/** A row that is merged into another stays, and points to it. */
type Mergeable = typeof people | typeof projects;

export const mergeInput = z.object({ id: z.uuid(), intoId: z.uuid() });

/** The id that stands for this one now. The text need not be an id. */
export const currentId = (table: Mergeable, id: string) =>
  sql`(select coalesce(named.merged_into, named.id) from ${table} as named where named.id::text = ${id})`;

export const unmerged = (scope: Scope, table: Mergeable, id?: string) =>
  own(scope, table).select({ id: table.id, name: table.name }, isNull(table.mergedInto), id);

export async function markMerged(
  scope: Scope,
  table: Mergeable,
  noun: string,
  { id, intoId }: z.output<typeof mergeInput>,
) {
  for (const one of [id, intoId]) found(await unmerged(scope, table, one), noun);
  if (id === intoId) throw new ServiceError("invalid", `Choose another ${noun} to merge into.`);
  await own(scope, table).update(or(eq(table.id, id), eq(table.mergedInto, id)), { mergedInto: intoId });
}
