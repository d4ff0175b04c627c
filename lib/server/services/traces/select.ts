import { and, count, eq, inArray, lt, not, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { z } from "zod";
import { traceSelections } from "@/db/schema/selections";
import { traces } from "@/db/schema/traces";
import { formatCount } from "@/lib/engine/format";
import { found, ServiceError } from "../error";
import { own } from "../own";
import { type Context, defineService } from "../service";
import { matching, traceFilter } from "./filter";

/** The most traces that one comparison takes. */
export const MAX_SELECTED = 10_000;

/** Traces picked one by one, or those that match a filter: all, `only` some of them, or all `except` some. */
export const traceSelection = z.union([
  z.strictObject({ ids: z.array(z.uuid()).min(1) }),
  z.strictObject({ filter: traceFilter, only: z.array(z.uuid()).optional(), except: z.array(z.uuid()).optional() }),
]);

export type TraceSelection = z.output<typeof traceSelection>;

/** One parameter, however many ids there are. */
const isAmong = (ids: string[]) => sql`(${traces.id} = any(string_to_array(${ids.join()}, ',')::uuid[]))`;

export function selected({ workspaceId }: Context, selection: TraceSelection) {
  if ("ids" in selection) return and(eq(traces.workspaceId, workspaceId), isAmong(selection.ids));
  const { filter, only, except } = selection;
  return and(matching(workspaceId, filter), only && isAmong(only), except && not(isAmong(except)));
}

/** Passes over traces that have been deleted since they were selected, as long as one is left. */
export async function selectedIds(context: Context, selection: TraceSelection): Promise<string[]> {
  const rows = await context.db.select({ id: traces.id }).from(traces).where(selected(context, selection));
  found(rows, "trace");
  return rows.map(({ id }) => id);
}

export async function comparableIds(context: Context, selection: TraceSelection): Promise<string[]> {
  const ids = await selectedIds(context, selection);
  if (ids.length <= MAX_SELECTED) return ids;
  throw new ServiceError("too-large", `A comparison takes up to ${formatCount(MAX_SELECTED)} traces. Select fewer.`);
}

/** Keeps a selection for a week, under an id that fits in an address. */
export const saveSelection = defineService({
  role: "member",
  input: z.object({ selection: traceSelection }),
  async run(context, { selection }) {
    const traceIds = await comparableIds(context, selection);
    await context.db.delete(traceSelections).where(lt(traceSelections.createdAt, sql`now() - interval '7 days'`));
    return own(context, traceSelections).add({ traceIds });
  },
});

export async function savedSelection(context: Context, id: string): Promise<string[]> {
  return (await own(context, traceSelections).load(id, "selection")).traceIds;
}

/** Refuses ids of which one is not a trace of the workspace. */
export async function chosenTraces(context: Context, ids: string[], ...order: (SQL | PgColumn)[]) {
  const { id, versionId, name, generated, keptText } = traces;
  const chosen = await own(context, traces)
    .select({ traceId: id, versionId, name, generated, keptText }, inArray(id, ids))
    .orderBy(...order, id);
  if (chosen.length === new Set(ids).size) return chosen;
  throw new ServiceError("not-found", "A chosen trace does not exist, or was deleted.");
}

/** How many of these traces there are, and how many have a task id and an outcome. */
export async function coverageOf(context: Context, where: SQL | undefined) {
  const counts = { traces: count(), taskIds: count(traces.taskId), outcomes: count(traces.outcome) };
  return found(await own(context, traces).select(counts, where), "trace");
}
