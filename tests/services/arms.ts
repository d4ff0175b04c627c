import { eq } from "drizzle-orm";
import { vi } from "vitest";
import { conversations } from "@/db/schema/experiments";
import { traces } from "@/db/schema/traces";
import { getArmComparison } from "@/lib/server/services/arm-comparisons/get";
import { loadExperiment } from "@/lib/server/services/experiments/rows";

export async function ended(context, { id }) {
  const get = () => getArmComparison(context, { id });
  await vi.waitUntil(async () => (await get()).status !== "running", { timeout: 50_000, interval: 100 });
  return get();
}

/** Makes each uploaded trace that has no conversation yet one of an experiment's, under the arm that it is tagged with. */
export async function enrol(context, { id }) {
  const { db, workspaceId } = context;
  const { arms } = await loadExperiment(context, id);
  const rows = await db
    .select({ traceId: traces.id, tags: traces.tags, taken: conversations.id })
    .from(traces)
    .leftJoin(conversations, eq(conversations.traceId, traces.id))
    .where(eq(traces.workspaceId, workspaceId));
  const values = rows.flatMap(({ traceId, tags, taken }) => {
    const arm = arms.findIndex(({ name }) => name === tags.arm);
    return taken || arm < 0 ? [] : { workspaceId, experimentId: id, traceId, arm };
  });
  await db.insert(conversations).values(values);
}
