import { z } from "zod";
import { people } from "@/db/schema/people";
import { projects } from "@/db/schema/projects";
import { own } from "../own";
import { pricingOf } from "../prices/pricing";
import { type Context, defineService } from "../service";
import { getTrace } from "./get";
import { loadTraceVersion } from "./load-version";

/** A number from an address. One that makes no sense counts as not given. */
export function urlInteger(least: number) {
  const digits = z
    .string()
    .regex(/^-?\d+$/)
    .transform(Number);
  return z.union([z.number(), digits]).pipe(z.int().min(least)).optional().catch(undefined);
}

/** A trace's row, and what a task needs to read and price its current version. */
export async function openTrace(context: Context, id: string) {
  const trace = await getTrace(context, { id });
  return { trace, packed: await loadTraceVersion(context, trace), pricing: await pricingOf(context, trace) };
}

export const getTraceProfile = defineService({
  role: "viewer",
  input: z.object({ id: z.uuid(), thread: urlInteger(0) }),
  async run(context, { id, thread }) {
    const { trace, ...stored } = await openTrace(context, id);
    const nameOf = async (table: typeof people | typeof projects, id: string | null) =>
      id && (await own(context, table).find(id))?.name;
    const owners = { person: await nameOf(people, trace.personId), project: await nameOf(projects, trace.projectId) };
    return { trace, owners, profile: await context.threads.run("profilePacked", { ...stored, thread }) };
  },
});
