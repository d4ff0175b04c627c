import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { comparisonSteps } from "@/db/schema/comparisons";
import { reports } from "@/db/schema/reports";
import { generateLog } from "@/lib/engine/lab/samples";
import { getBreakdown } from "@/lib/server/services/comparisons/breakdown";
import { getComparison } from "@/lib/server/services/comparisons/get";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { cancelReport } from "@/lib/server/services/reports/cancel";
import { deleteReport } from "@/lib/server/services/reports/delete";
import { listReports } from "@/lib/server/services/reports/list";
import { exportReport } from "@/lib/server/services/reports/sections";
import { workOnReport } from "@/lib/server/services/reports/work";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { chatLog, claudeLog } from "../logs";
import { uploadLogs, whenEnded } from "./comparing";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const specs = ["window:steps=1", "mask:keep=1"];
const countSteps = ({ db }, id) => db.$count(comparisonSteps, eq(comparisonSteps.comparisonId, id));

/** Starts a comparison that no worker will take, so that the test decides when it runs. */
async function startByHand(context, traceIds) {
  const { id } = await startComparison({ ...context, queue: { enqueue: async () => {} } }, { traceIds, specs });
  return { id, run: () => workOnReport(context, { id, signal: new AbortController().signal }) };
}

test("a job stores a row for every step and strategy, and charts that end at the report's totals", async () => {
  const context = await newWorkspace();
  const logs = Array.from({ length: 5 }, (_, n) => claudeLog({ title: `Task ${n}` }));
  const traceIds = await uploadLogs(context, ...logs, chatLog("Unpriced"));
  const { id, status, report, series } = await whenEnded(context, await startComparison(context, { traceIds, specs }));

  expect(status).toBe("done");
  expect(await countSteps(context, id)).toBe(3 * (5 * 4 + 1));
  expect(report).toMatchObject({ traces: 6, unpricedTraces: 1, estimatedCalls: 1 });
  expect(report.strategies[0].costUsd).toBeCloseTo(5 * 0.0228, 9);
  expect(series.at(-1).spendUsd).toEqual(report.strategies.map(({ costUsd }) => expect.closeTo(costUsd, 9)));
  expect(series.at(-1).prompt.slice(0, 2)).toEqual([4000, 2000]);
  expect((await listReports(context, { kind: "comparison" })).rows).toMatchObject([
    { title: expect.stringMatching(/^Task \d and 5 more$/), scope: "6 traces", answer: expect.any(String) },
  ]);
});

test("a verdict on a setting that was not charted has a row of its own in the summary and the Markdown", async () => {
  const context = await newWorkspace();
  const traceIds = await uploadLogs(context, generateLog({ seed: 1, steps: 100 }).bytes);
  const { id } = await whenEnded(
    context,
    await startComparison(context, { traceIds, specs: ["summary:trigger=50000"] }),
  );
  const { winner } = (await getComparison(context, { id, floorPercent: 50 })).advice;
  // As a search leaves it: its advice knows more settings than its report.
  const result = sql`${reports.result} #- '{report,strategies,1}'`;
  await context.db.update(reports).set({ result }).where(eq(reports.id, id));

  const sheets = await exportReport(context, { id, floorPercent: 50 });
  expect(sheets.summary).toMatchObject([
    { spec: "as-recorded", isVerdict: false, minRetention: 0.5 },
    { spec: winner.spec, isVerdict: true, savingLowUsd: winner.savingUsd.low, caveats: "Not charted" },
  ]);
  expect(sheets.markdown()).toMatch(/^\| \*\*Summarise.*Not charted/m);
});

test("the worst steps that are stored for all traces are the worst of each trace's own, strategy by strategy", async () => {
  const context = await newWorkspace();
  const traceIds = await uploadLogs(context, ...[1, 2].map((seed) => generateLog({ seed, steps: 30 }).bytes));
  const { id } = await whenEnded(context, await startComparison(context, { traceIds, specs }));
  for (const strategy of [1, 2]) {
    const stepsOf = async (trace) => (await getBreakdown(context, { id, strategy, trace })).worstSteps;
    const own = [...(await stepsOf(0)), ...(await stepsOf(1))];
    own.sort((a, b) => b.missed - a.missed || b.extraUsd - a.extraUsd);
    expect(await stepsOf()).toEqual(own.slice(0, 8));
    const { worstTraces } = await getBreakdown(context, { id, strategy });
    expect(worstTraces.map(({ traceId }) => traceId).sort()).toEqual(traceIds.toSorted());
  }
});

test("a long trace is charted in at most 500 points", async () => {
  const context = await newWorkspace();
  const traceIds = await uploadLogs(context, claudeLog({ calls: 601 }));
  const { id, report } = await whenEnded(
    context,
    await startComparison(context, { traceIds, specs: ["window:steps=1"] }),
  );
  const { series } = await getBreakdown(context, { id, strategy: 1, trace: 0 });
  expect(series).toHaveLength(301);
  expect(series.at(-1)).toMatchObject({
    step: 600,
    spendUsd: report.strategies.map(({ costUsd }) => expect.closeTo(costUsd, 6)),
  });
});

test("a job that runs twice at once stores its rows once", async () => {
  const context = await newWorkspace();
  const { id, run } = await startByHand(context, await uploadLogs(context, claudeLog()));
  await Promise.all([run(), run()]);
  expect(await countSteps(context, id)).toBe(12);
  expect((await getComparison(context, { id })).status).toBe("done");
});

test("cancelling stops the thread that is replaying", async () => {
  const context = await newWorkspace();
  const cancelsMidway = {
    async run(_name, _input, { signal }) {
      await cancelReport(context, { id });
      await new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    },
  };
  const { id, run } = await startByHand({ ...context, threads: cancelsMidway }, await uploadLogs(context, claudeLog()));
  await run();
  expect(await getComparison(context, { id })).toMatchObject({ status: "cancelled", tracesDone: 0, report: null });
});

test("deleting a trace takes its name out of a comparison and leaves the figures", async () => {
  const context = await newWorkspace();
  const ids = await uploadLogs(context, claudeLog({ title: "Confidential plan" }));
  const { id, title, report } = await whenEnded(context, await startComparison(context, { traceIds: ids, specs }));
  expect(title).toBe("Confidential plan");
  await deleteTraces(context, { ids });
  const after = [await getComparison(context, { id }), await getBreakdown(context, { id, strategy: 1 })];
  expect(after[0].report).toEqual(report);
  expect(JSON.stringify(after)).not.toContain("Confidential");
});

test("a wrong spec, a viewer and another workspace are refused, and nothing is stored", async () => {
  const [context, other, viewer] = [await newWorkspace(), await newWorkspace(), await newWorkspace("viewer")];
  const traceIds = await uploadLogs(context, claudeLog());
  await expect(startComparison(context, { traceIds, specs: ["mask:keep=x"] })).rejects.toThrow(
    /Wrong options for mask/,
  );
  await expect(startComparison(viewer, { traceIds, specs })).rejects.toMatchObject({ code: "forbidden" });
  await expect(startComparison(other, { traceIds, specs })).rejects.toMatchObject({ code: "not-found" });
  expect(await context.db.$count(reports, eq(reports.workspaceId, context.workspaceId))).toBe(0);

  const { id } = await whenEnded(context, await startComparison(context, { traceIds, specs }));
  for (const service of [getComparison, getBreakdown, cancelReport, deleteReport]) {
    await expect(service(other, { id, strategy: 1 })).rejects.toMatchObject({ code: "not-found" });
  }
  await deleteReport(context, { id });
  expect(await countSteps(context, id)).toBe(0);
});

test("a model without a price has charts and worst steps in shares, and no dollars", async () => {
  const context = await newWorkspace();
  const traceIds = await uploadLogs(context, claudeLog({ model: "claude-sonnet-9", calls: 12 }));
  const started = await startComparison(context, { traceIds, specs: ["window:steps=8"] });
  const { id, report, series } = await whenEnded(context, started);

  expect(series.at(-1).spendUsd).toEqual([null, null]);
  expect(series.at(-1).spendShare).toEqual([expect.closeTo(1, 9), expect.closeTo(report.strategies[1].costShare, 9)]);
  // A window that slides breaks the cache, so its late steps cost more than they did.
  const [worst] = (await getBreakdown(context, { id, strategy: 1 })).worstSteps;
  expect(worst.extraUsd).toBeNull();
  expect(worst.extraShare).toBeGreaterThan(1);
});
