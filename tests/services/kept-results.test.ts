import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { keptResults } from "@/db/schema/kept";
import { own } from "@/lib/server/services/own";
import { setDiscount } from "@/lib/server/services/prices/set-discount";
import { workOnReport } from "@/lib/server/services/reports/work";
import { getReview } from "@/lib/server/services/reviews/get";
import { startReview } from "@/lib/server/services/reviews/start";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { billedLog, claudeLog } from "../logs";
import { uploadLogs } from "./comparing";
import { setUpWorkspaces } from "./harness";

// No worker runs, so that nothing but the test's own reviews keeps a result.
const newWorkspace = setUpWorkspaces([]);
const JANUARY = { from: "2026-01-01", to: "2026-01-31" };
const { signal } = new AbortController();

async function setUp() {
  const base = await newWorkspace();
  const none = async () => {};
  const context = { ...base, queue: { ...base.queue, enqueue: none, enqueueOnce: none } };
  /** Gives the report, and how many traces were read for the spend and for the plan. */
  async function review({ period = JANUARY, shares = 1, code = context.threads.code } = {}) {
    const ran = [];
    const run = (name, ...rest) => ran.push(name) && context.threads.run(name, ...rest);
    const { id } = await startReview(context, period);
    for (let share = 0; share < shares; share++) {
      expect((await getReview(context, { id })).status).toBe("running");
      await workOnReport({ ...context, threads: { ...context.threads, code, run } }, { id, share, shares, signal });
    }
    const read = ["tallyPacked", "surveyPacked"].map((task) => ran.filter((name) => name === task).length);
    return { report: (await getReview(context, { id })).report, read };
  }
  return { context, review };
}

const logOf = (calls, title = `${calls} calls`) => claudeLog({ title, calls });

test("a review reads only the traces that are new or have grown, and gives the figures of a fresh one", async () => {
  const { context, review } = await setUp();
  await uploadLogs(context, logOf(3), logOf(4), logOf(5));
  expect((await review()).read).toEqual([3, 3]);
  expect((await review({ period: { from: "2026-01-10", to: "2026-02-20" } })).read).toEqual([0, 0]);

  await uploadLogs(context, logOf(6), logOf(7, "3 calls"));
  const again = await review();
  expect([again.read, again.report.traces]).toEqual([[2, 2], 4]);
  await own(context, keptResults).delete();
  expect(await review()).toEqual({ report: again.report, read: [4, 4] });
  await own(context, keptResults).delete();
  expect(await review({ shares: 3 })).toEqual({ report: again.report, read: [4, 4] });
});

test("two reviews at once read each trace once between them", async () => {
  const { context, review } = await setUp();
  await uploadLogs(context, logOf(3), logOf(4), logOf(5));
  const [one, other] = await Promise.all([review(), review()]);
  expect(one.read.map((count, task) => count + other.read[task])).toEqual([3, 3]);
  expect(one.report).toEqual(other.report);
});

test("other prices, other code and a period that cuts a trace are worked out anew", async () => {
  const { context, review } = await setUp();
  // Two calls before midnight and three after it, at $0.015 each.
  await uploadLogs(context, billedLog("Late", { at: "2026-01-15T23:59:58Z", calls: 5, usage: { output: 1000 } }));
  const spent = async (options) => review(options).then(({ report, read }) => [report.spendUsd, read[0]]);
  const near = (usd) => expect.closeTo(usd, 3);
  expect(await spent()).toEqual([near(0.075), 1]);
  expect(await spent({ period: { from: "2026-01-01", to: "2026-01-15" } })).toEqual([near(0.03), 1]);
  expect(await spent({ period: { from: "2026-01-16", to: "2026-01-31" } })).toEqual([near(0.045), 1]);
  expect(await spent({ code: "the next release" })).toEqual([near(0.075), 1]);
  await setDiscount(context, { percent: 20 });
  expect(await spent()).toEqual([near(0.06), 1]);
});

test("kept results go with their trace, or after 40 days", async () => {
  const { context, review } = await setUp();
  const [gone] = await uploadLogs(context, logOf(3), logOf(4));
  await review();
  const kept = own(context, keptResults);
  const before = await kept.count();
  await deleteTraces(context, { ids: [gone] });
  expect(await kept.count()).toBe(before / 2);
  await kept.update(eq(keptResults.workspaceId, context.workspaceId), { createdAt: sql`now() - interval '41 days'` });
  expect((await review()).read).toEqual([1, 1]);
});
