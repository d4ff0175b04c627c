import { randomUUID } from "node:crypto";
import path from "node:path";
import { max, min, notInArray, sql } from "drizzle-orm";
import { traces as traceRows, traceVersions } from "@/db/schema/traces";
import { dayOf } from "@/lib/engine/calendar";
import { formatCount } from "@/lib/engine/format";
import { openRuntime } from "@/lib/server/runtime";
import { createOwner } from "@/lib/server/services/accounts/create-owner";
import type { Context } from "@/lib/server/services/service";
import { parseSettings } from "@/lib/server/settings";
import { writeSession } from "./logs";
import type { PageOptions } from "./pages";
import { copyOf, copyRows, review, uploadFolder } from "./pages-seed";
import { closing, FILES, newDatabase, OWNER, startCluster, verdict } from "./pages-site";

const [ORIGINALS, STEPS] = [20, 100];

/** A review of copies of some traces, and the same review once a hundredth more have arrived. */
export function reviewAgain({ folder, logs, postgres, traces }: PageOptions & { traces: number }): Promise<void> {
  return closing(async (defer) => {
    const originals = logs ?? path.join(folder, "originals");
    if (!logs) for (let seed = 1; seed <= ORIGINALS; seed++) writeSession(originals, seed, () => STEPS);
    const DATABASE_URL = await newDatabase(postgres ?? (await startCluster(defer)), defer);
    const settings = parseSettings({ DATABASE_URL, TURNWEIGH_SECRET: randomUUID() }, folder);
    const runtime = await openRuntime(settings, FILES, { works: true }, defer);
    const { userId, workspaceId } = await createOwner(runtime, OWNER);
    const context: Context = { ...runtime, workspaceId, actor: { userId, role: "owner" } };
    const { db } = context;

    const { length } = await uploadFolder(context, originals);
    // Each copy has a version of its own, so nothing that is kept for one serves another.
    const [id, times] = [copyOf(sql`id`), Math.ceil(traces / length)];
    await copyRows(context, traceRows, times, {
      id,
      versionId: copyOf(sql`version_id`),
      sessionId: sql`gen_random_uuid()`,
    });
    await copyRows(context, traceVersions, times, { id, traceId: copyOf(sql`trace_id`) });
    // Sample data is in no review of real traces, so it holds back the surplus, and for a while the new ones.
    const shuffled = () => db.select({ id: traceRows.id }).from(traceRows).orderBy(sql`md5(id::text)`);
    const fresh = Math.ceil(traces / 100);
    const showFirst = (count: number) =>
      db.update(traceRows).set({ generated: notInArray(traceRows.id, shuffled().limit(count)) });
    await showFirst(traces - fresh);
    await db.execute(sql`analyze`);

    const [span] = await db.select({ from: min(traceRows.startedAt), to: max(traceRows.endedAt) }).from(traceRows);
    const period = { from: dayOf(Number(span?.from)), to: dayOf(Number(span?.to)) };
    const first = await review(context, {}, period);
    await showFirst(traces);
    const again = await review(context, {}, period);
    const share = again.reviewingSeconds / first.reviewingSeconds;
    console.log(
      `A review of ${formatCount(first.reviewed)} traces: ${first.reviewingSeconds.toFixed(1)} s, then ` +
        `${again.reviewingSeconds.toFixed(1)} s with ${again.reviewed - first.reviewed} new, ${share.toFixed(3)} × the first ${verdict(share, 0.05)}, ` +
        `peak ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB`,
    );
  });
}
