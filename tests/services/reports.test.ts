import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { traces } from "@/db/schema/traces";
import { generateLog } from "@/lib/engine/lab/samples";
import { isActive } from "@/lib/reports/header";
import { KINDS } from "@/lib/reports/registry";
import { download } from "@/lib/server/export/download";
import { JOBS } from "@/lib/server/jobs/registry";
import { listActionChecks } from "@/lib/server/services/action-checks/list";
import { startActionCheck } from "@/lib/server/services/action-checks/start";
import { openExperimentReport } from "@/lib/server/services/arm-comparisons/experiment";
import { startArmComparison } from "@/lib/server/services/arm-comparisons/start";
import { addComment } from "@/lib/server/services/comments/add";
import { listComments } from "@/lib/server/services/comments/list";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { saveConnection } from "@/lib/server/services/connections/save";
import { createExperiment } from "@/lib/server/services/experiments/create";
import { updateExperiment } from "@/lib/server/services/experiments/update";
import { cancelReport } from "@/lib/server/services/reports/cancel";
import { deleteReport } from "@/lib/server/services/reports/delete";
import { getReport } from "@/lib/server/services/reports/get";
import { listReports } from "@/lib/server/services/reports/list";
import { refreshReport } from "@/lib/server/services/reports/refresh";
import { exportReport, previewShare } from "@/lib/server/services/reports/sections";
import { startReview } from "@/lib/server/services/reviews/start";
import { startRun } from "@/lib/server/services/runs/start";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { tagTraces } from "@/lib/server/services/traces/tag";
import { armTrace, fileOf, tasks } from "../arm-traces";
import { parcelLog } from "../parcel-log";
import { serve } from "../providers/serve";
import { carefulWriter } from "../providers/writer";
import { enrol } from "./arms";
import { uploadLogs } from "./comparing";
import { setUpWorkspaces } from "./harness";
import { readTables } from "./tables";

const newWorkspace = setUpWorkspaces([]);
const { signal } = new AbortController();
const title = "Ours";

/** A workspace whose jobs wait in `held` until `drain` runs them. */
async function setUp() {
  const held = [];
  const enqueue = async (_tx, _caller, name, data) => {
    const job = JOBS.find((job) => job.name === name);
    held.push({ job, data });
  };
  const context = { ...(await newWorkspace()), queue: { enqueue } };
  async function drain() {
    for (let next = held.shift(); next; next = held.shift()) await next.job.run(context, next.data, signal);
  }
  return { context, held, drain };
}

async function model(context) {
  const { baseUrl } = await serve(carefulWriter);
  const { id } = await saveConnection(context, { provider: "openai-compatible", name: "Local", baseUrl });
  return { connectionId: id, model: "gpt-4o", maxUsd: 5 };
}

const compare = async (context) =>
  startComparison(context, { title, traceIds: await uploadLogs(context, parcelLog()), specs: ["window:steps=2"] });

function uploadArms(context) {
  const pairs = tasks(3).flatMap((task) => [
    armTrace("a", task, { calls: 4, outcome: 1 }),
    armTrace("b", task, { outcome: 0 }),
  ]);
  return uploadLogs(context, fileOf(pairs));
}

async function review(context, steps) {
  await uploadLogs(context, generateLog({ seed: 1, steps }).bytes);
  return startReview(context, { title, from: "2026-09-01", to: "2026-09-30" });
}

/** Starts one of each kind. */
const STARTS = {
  comparison: compare,
  run: (context) =>
    startRun(context, {
      title,
      agents: [{ model: "reference" }],
      plan: { environment: "warehouse", specs: ["full-history", "state"], steps: [5], seeds: 1 },
    }),
  review: (context) => review(context, 6),
  async "arm-comparison"(context) {
    await uploadArms(context);
    return startArmComparison(context, { title, sets: [{ tags: ["arm=a"] }, { tags: ["arm=b"] }] });
  },
  async experiment(context) {
    await uploadArms(context);
    await tagTraces(context, { selection: { filter: {} }, add: [`experiment=${title}`] });
    const arms = [
      { name: "a", spec: "as-recorded" },
      { name: "b", spec: "mask" },
    ];
    const made = await createExperiment(context, { name: title, arms, ...(await model(context)) });
    await enrol(context, made);
    await openExperimentReport(context, made);
    return made;
  },
  async check(context, drain) {
    const { id: comparisonId } = await compare(context);
    await drain();
    return startActionCheck(context, { comparisonId, strategy: 1, steps: 2, ...(await model(context)) });
  },
};

/** All that a report shows, less what names a trace. */
async function shown(context, id) {
  const { kind, href, answer, change, scope } = await getReport(context, { id });
  if (kind === "check") {
    const [{ agreement, askedOf }] = await listActionChecks(context, { comparisonId: href.split("/").at(-1) });
    return { agreement, askedOf };
  }
  if (kind === "experiment") {
    await expect(exportReport(context, { id })).rejects.toThrow("This test cannot be exported.");
    return { answer, change, scope };
  }
  const exported = await exportReport(context, { id });
  const rows = [];
  for await (const batch of exported.rows()) rows.push(...batch.map(({ trace, traceId, ...row }) => row));
  const summary = exported.summary.map((row) => (row.section === "trace" ? { ...row, name: null } : row));
  const { snapshot } = await previewShare(context, { id });
  return { answer, change, scope, rows, summary, snapshot, markdown: exported.markdown() };
}

test("every kind in the registry is tried", () => {
  expect(Object.keys(STARTS)).toEqual(Object.keys(KINDS));
});

describe.each(Object.entries(KINDS))("%s", (kind, { job, lifecycle, sections }) => {
  test("is worked out, listed, exported, commented on and deleted like any other, and its figures stay", async () => {
    const { context, drain } = await setUp();
    const { id } = await STARTS[kind](context, drain);
    expect(await getReport(context, { id })).toMatchObject({
      kind,
      status: job ? "queued" : "working",
      computedAt: null,
    });
    await expect(exportReport(context, { id })).rejects.toMatchObject({ code: "invalid" });
    await expect(previewShare(context, { id })).rejects.toMatchObject({ code: "invalid" });
    await drain();
    if (lifecycle === "live") {
      await updateExperiment(context, { id, status: "paused" });
      expect(await getReport(context, { id })).toMatchObject({ reason: "Paused", answer: "gpt-4o · a, b" });
      await expect(cancelReport(context, { id })).rejects.toThrow("End it instead.");
      await updateExperiment(context, { id, status: "ended" });
    }

    const header = await getReport(context, { id });
    expect(header).toMatchObject({ status: "done", progress: 1, reason: null, author: "Tester" });
    expect((await listReports(context, { kind })).rows).toEqual(kind === "check" ? [] : [header]);
    await addComment(context, { id, body: "Agreed." });
    expect((await listComments(context, { id })).comments).toMatchObject([{ body: "Agreed." }]);
    for (const format of sections ? ["csv", "steps", "json", "markdown"] : []) {
      const text = await download(await exportReport(context, { id }), format).text();
      expect(text.trim().split("\n").length, format).toBeGreaterThan(1);
    }

    const before = await shown(context, id);
    const all = await context.db.select().from(traces).where(eq(traces.workspaceId, context.workspaceId));
    await deleteTraces(context, { ids: all.map((trace) => trace.id) });
    // A check is a part of its comparison.
    const others = kind === "check" ? [] : (await listReports(context, {})).rows.filter((row) => row.id !== id);
    for (const other of others) await deleteReport(context, other);
    expect(await shown(context, id)).toEqual(before);

    for (const [asker, asked] of [
      [await newWorkspace(), kind],
      [context, kind === "run" ? "review" : "run"],
    ])
      for (const service of [getReport, cancelReport, refreshReport, exportReport, deleteReport])
        await expect(service(asker, { id, kind: asked })).rejects.toMatchObject({ code: "not-found" });

    await deleteReport(context, { id });
    expect((await readTables(context))(id)).toEqual([]);
  });

  if (!job) return;
  test.each([
    ["cancelled", null],
    ["failed", "The worker stopped."],
  ])("stays %s whatever comes later, until it is refreshed", async (status, reason) => {
    const { context, held, drain } = await setUp();
    const { id } = await STARTS[kind](context, drain);
    const [first] = held;
    if (reason) await first.job.onFailure(context, first.data, reason);
    await cancelReport(context, { id });
    await first.job.onFailure(context, first.data, "Too late.");
    await drain();
    expect(await getReport(context, { id })).toMatchObject({ status, reason, finishedAt: expect.any(Date) });

    if (lifecycle !== "refreshable")
      return expect(refreshReport(context, { id })).rejects.toThrow("cannot be refreshed");
    await refreshReport(context, { id });
    await first.job.onFailure(context, first.data, "Of the earlier revision.");
    expect(isActive((await getReport(context, { id })).status)).toBe(true);
    await held[0].job.run(context, held[0].data, signal);
    expect(await getReport(context, { id })).toMatchObject({ status: "done", reason: null });
  });
});

test("a report whose job cannot be enqueued is not stored", async () => {
  const context = { ...(await newWorkspace()), queue: { enqueue: () => Promise.reject(new Error("No queue")) } };
  await expect(compare(context)).rejects.toThrow("No queue");
  expect((await listReports(context, {})).rows).toEqual([]);
});
