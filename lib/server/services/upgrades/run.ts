import { and, eq, lt, sql } from "drizzle-orm";
import { z } from "zod";
import { workspaces } from "@/db/schema/auth";
import { traces } from "@/db/schema/traces";
import { REVISION } from "@/lib/engine/trace/revision";
import { log } from "@/lib/server/log";
import { keepFinalTotals } from "../experiments/totals";
import { own } from "../own";
import { inTurn } from "../prices/change";
import { type Context, defineService } from "../service";
import { foldTotals } from "../totals/fold";
import { dropUnusedPieces } from "../traces/pieces";
import { getUpgrade, isDue } from "./get";
import { maskFiles } from "./mask-files";
import { maskRows } from "./mask-rows";
import { maskLabels, maskVersions, sharedQuotes } from "./mask-trace";
import { rereadLogs } from "./reread";

/** Each step commits by itself and checks that it is still due, so any number of these can run, and stop anywhere. */
export const upgradeWorkspace = defineService({
  role: "member",
  input: z.object({ signal: z.instanceof(AbortSignal) }),
  async run(context, { signal }) {
    if (!(await getUpgrade(context, {}))) return;
    await keepFinalTotals(context);
    // These come first: links are open to anyone, reports show titles, and live traces are built from spans and blocks.
    await maskRows(context, signal);
    const failures = await upgradeTraces(context, signal);
    await maskFiles(context, signal);
    await dropUnusedPieces(context);
    // Until they are folded, the totals hold tags as they were before masking.
    await foldTotals(context, { signal });
    if (failures.size > 0) throw [...failures.values()][0];
    const isIt = eq(workspaces.id, context.workspaceId);
    await context.db.update(workspaces).set({ revision: REVISION, upgradeError: null }).where(isIt);
  },
});

/** One trace that fails does not hold up the others. Traces that join or part become due again. */
async function upgradeTraces(context: Context, signal: AbortSignal): Promise<Map<string, unknown>> {
  const quotes = await sharedQuotes(context);
  const failures = new Map<string, unknown>();
  for (;;) {
    // Each process starts a job. In orders of their own, they share the work and do not repeat it.
    const due = await own(context, traces).select({ id: traces.id }, isDue).orderBy(sql`random()`);
    const ids = due.map(({ id }) => id).filter((id) => !failures.has(id));
    if (ids.length === 0) return failures;
    for (const id of ids) {
      signal.throwIfAborted();
      try {
        await rereadLogs(context, id, signal);
        await maskVersions(context, id, quotes, signal);
        await inTurn(context, (turn) => maskLabels(turn, id));
      } catch (err) {
        signal.throwIfAborted();
        log.error({ err, traceId: id }, "A trace could not be read again");
        failures.set(id, err);
      }
    }
  }
}

export const failUpgrade = defineService({
  role: "member",
  input: z.object({ reason: z.string() }),
  async run({ db, workspaceId }, { reason }) {
    const isBehind = and(eq(workspaces.id, workspaceId), lt(workspaces.revision, REVISION));
    await db.update(workspaces).set({ upgradeError: reason }).where(isBehind);
  },
});
