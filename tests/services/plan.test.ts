import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { reports } from "@/db/schema/reports";
import { traces } from "@/db/schema/traces";
import { listPricing } from "@/lib/engine/billing/price-book";
import { addDays } from "@/lib/engine/calendar";
import { importFile } from "@/lib/engine/importers";
import { generateLog } from "@/lib/engine/lab/samples";
import { adviceFrom } from "@/lib/engine/plan/verdict";
import { renameTraces } from "@/lib/reports/rename-traces";
import { getComparison } from "@/lib/server/services/comparisons/get";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { viewComparisonStep } from "@/lib/server/services/comparisons/view-step";
import { computePlan } from "@/lib/server/services/plans/compute";
import { cancelReport } from "@/lib/server/services/reports/cancel";
import { listReports } from "@/lib/server/services/reports/list";
import { exportReport, previewShare } from "@/lib/server/services/reports/sections";
import { workOnReport } from "@/lib/server/services/reports/work";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { claudeLog } from "../logs";
import { planOf } from "../planning";
import { uploadLogs, whenEnded } from "./comparing";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const signal = new AbortController().signal;

/** It is offered a skill that it never uses, at the start of every prompt. */
function idleSkillLog(title) {
  const attachment = { type: "skill_listing", content: `- zelda-payroll: ${"Pays the staff. ".repeat(200)}` };
  const record = JSON.stringify({ type: "attachment", uuid: "a", parentUuid: "u0", isSidechain: false, attachment });
  const log = claudeLog({ title, calls: 6 }).toString().replace('"parentUuid":"u0"', '"parentUuid":"a"');
  return Buffer.from(log.replace("\n", `\n${record}\n`));
}
const IDLE_SKILL_LOGS = ["Initech one", "Initech two", "Initech three"].map(idleSkillLog);

/** pi's compaction point is set for each model, by the name in the log. Each file is named in the result before it. */
function piLog(model) {
  const start = Date.UTC(2026, 0, 15);
  const messages = [{ role: "user", content: "Read them all" }];
  for (let n = 0; n < 50; n++) {
    const text = `see src/module_${n + 1}.ts\n${"word ".repeat(2900)}`;
    messages.push(
      {
        ...{ role: "assistant", provider: "anthropic", model, stopReason: "toolUse" },
        content: [{ type: "toolCall", id: `t${n}`, name: "read", arguments: { path: `src/module_${n}.ts` } }],
        usage: { input: 0, output: 50, cacheRead: 3000 * n, cacheWrite: 3000 },
      },
      { role: "toolResult", toolCallId: `t${n}`, toolName: "read", content: [{ type: "text", text }] },
    );
  }
  const entries = messages.map((message, n) => ({
    ...{ type: "message", id: `e${n}`, parentId: n ? `e${n - 1}` : null },
    timestamp: new Date(start + n * 1000).toISOString(),
    message: { ...message, timestamp: start + n * 1000 },
  }));
  const header = { type: "session", id: "s", cwd: "/home/dev", timestamp: new Date(start).toISOString() };
  return Buffer.from([header, ...entries].map((entry) => JSON.stringify(entry)).join("\n"));
}

async function searched(logs) {
  const context = await newWorkspace();
  const traceIds = await uploadLogs(context, ...logs);
  const view = await whenEnded(context, await startComparison(context, { traceIds, specs: "search" }));
  expect(view).toMatchObject({ status: "done", error: null });
  return { context, traceIds, view, id: view.id };
}

/** A search whose jobs are only noted, so that the test decides when each runs. */
async function byHand(logs, threadsOf = (threads) => threads) {
  const real = await newWorkspace();
  const jobs = [];
  const queue = { enqueue: async (_tx, _context, _queue, data) => void jobs.push(data) };
  const traceIds = await uploadLogs(real, ...logs);
  const context = { ...real, queue, threads: threadsOf(real.threads) };
  const { id } = await startComparison(context, { traceIds, specs: "search" });
  return { context, id, jobs, run: (job) => workOnReport(context, { ...job, signal }) };
}

const nameless = (plan) => renameTraces(plan, () => ({ id: "", name: "" }));
const asJson = (value) => JSON.parse(JSON.stringify(value));
const itemsOf = ({ agents: [{ choices }] }) => choices.balanced.items;

test("a search stores the engine's plan and verdict, and each choice agrees in the view, exports, link and list", async () => {
  const logs = [1, 2, 3].map((seed) =>
    generateLog({ seed, steps: 60 + 10 * seed, waitsEvery: 8, day: addDays("2026-09-15", -4 * seed) }),
  );
  const { context, id, view } = await searched(logs.map(({ bytes }) => bytes));
  const { plan, entries } = planOf(logs.flatMap((log) => importFile(log)));
  expect(itemsOf(plan).map(({ id }) => id)).toContain("cache-lifetime");
  expect(nameless(view.plan)).toEqual(asJson(nameless(plan)));
  expect(view.advice).toEqual(asJson(adviceFrom(plan, entries, "balanced")));
  expect(view.report.strategies.map(({ spec }) => spec)).toContain(view.advice.winner.spec);

  for (const [asked, choice, floor] of [
    [{}, "balanced", 0.95],
    [{ choice: "cautious", floorPercent: 60 }, "cautious", 0.98],
    [{ floorPercent: 60 }, "bold", 0.6],
    [{ floorPercent: 93 }, "balanced", 0.93],
    [{ choice: "reckless" }, "balanced", 0.95],
  ]) {
    const { saving, items, minRetention } = plan.agents[0].choices[choice];
    const sheets = await exportReport(context, { id, ...asked });
    expect(sheets.json).toMatchObject({ plan: [{ choice, saving, minRetention }], verdict: { floor } });
    expect(sheets.plan.map(({ savingMidUsd }) => savingMidUsd)).toEqual(items.map(({ saving }) => saving.usd.mid));
    const verdicts = sheets.summary.filter(({ isVerdict }) => isVerdict);
    expect(verdicts).toMatchObject([
      { spec: sheets.json.verdict.winner.spec, minRetention: floor, meetsMinimum: true },
    ]);
    expect(sheets.markdown()).toContain(`This is the ${choice} choice`);
    expect(sheets.markdown()).toContain('```\n{\n  "promptCacheTtl": "1h"\n}\n```');
    expect((await previewShare(context, { id, ...asked })).snapshot).toMatchObject({ choice, verdict: { floor } });
  }
  const { low, high } = plan.saving.balanced.share;
  expect((await listReports(context, {})).rows).toMatchObject([
    { answer: expect.stringMatching(/^Save about \$[\d.]+ a month/), change: { low: -high, high: 0 - low } },
  ]);
});

test("a link to a plan holds no title, skill, code of a skill, model or id, until each is ticked", async () => {
  const { context, id, traceIds, view } = await searched([...IDLE_SKILL_LOGS, piLog("zorro-corp/claude-sonnet-4-5")]);
  const code = JSON.stringify(view.plan).match(/unlist:names=([^"+/]+)/)[1];
  const marks = { titles: "Initech", setup: "zelda-payroll", models: "zorro-corp", code };
  for (const mark of Object.values(marks)) expect(JSON.stringify(view.plan)).toContain(mark);

  async function marksWith(...extras) {
    const text = JSON.stringify((await previewShare(context, { id, extras })).snapshot);
    for (const known of [id, ...traceIds]) expect(text).not.toContain(known);
    return Object.keys(marks).filter((name) => text.includes(marks[name]));
  }
  expect(await marksWith()).toEqual([]);
  expect(await marksWith("titles")).toEqual(["titles"]);
  expect(await marksWith("models")).toEqual(["models"]);
  expect(await marksWith("setup")).toEqual(["setup", "code"]);
  expect((await previewShare(context, { id })).snapshot.plan.saving).toEqual(view.plan.saving);
});

test("the step view leaves out what a plan switches off, and deleting traces takes only their titles", async () => {
  const { context, id, traceIds, view } = await searched(IDLE_SKILL_LOGS);
  const strategy = view.request.specs.findIndex((spec) => spec.startsWith("unlist"));
  const [before, after] = (await viewComparisonStep(context, { id, strategy, step: 3 })).view.sides;
  // Three words and a full stop, 200 times.
  expect(before.input - after.input).toBeGreaterThan(700);

  const namedIn = (plan) => itemsOf(plan)[0].traces.map(({ id, name }) => [id, name.split(" ")[0]]);
  expect(namedIn(view.plan).sort()).toEqual(traceIds.toSorted().map((traceId) => [traceId, "Initech"]));
  await deleteTraces(context, { ids: traceIds });
  const { plan } = await getComparison(context, { id });
  expect(nameless(plan)).toEqual(nameless(view.plan));
  expect(JSON.stringify(plan)).not.toContain("Initech");
});

test("a plan can be read before its charts, and a search that runs twice at once starts them once", async () => {
  const { context, id, jobs, run } = await byHand(IDLE_SKILL_LOGS);
  const [first] = jobs.splice(0);
  await Promise.all([run(first), run(first)]);
  const early = await getComparison(context, { id });
  expect(early).toMatchObject({ status: "running", report: null, tracesDone: 0 });
  expect(itemsOf(early.plan)[0].id).toBe("unused-setup");
  expect(jobs).toHaveLength(1);
  await run(jobs[0]);
  expect(await getComparison(context, { id })).toMatchObject({ status: "done", plan: early.plan });
});

test("a search that the release split into shares is finished by whichever share is left", async () => {
  const { context, id, jobs, run } = await byHand(IDLE_SKILL_LOGS);
  const specs = JSON.stringify(["as-recorded", "window:steps=3", "mask:keep=3"]);
  const input = sql`jsonb_set(${reports.input}, '{request,specs}', ${specs}::text::jsonb)`;
  await context.db.update(reports).set({ input, status: "working", progress: 0.6 }).where(eq(reports.id, id));
  jobs.length = 0;
  await run({ id, share: 2, shares: 3 });
  for (const job of jobs) await run(job);
  const { status, plan, report } = await getComparison(context, { id });
  expect([status, itemsOf(plan)[0].id, report.traces]).toEqual(["done", "unused-setup", 3]);
});

test("cancelling stops a search's threads, and leaves no plan", async () => {
  const search = await byHand(IDLE_SKILL_LOGS, () => ({
    async run(_name, _input, { signal: stop }) {
      await cancelReport(search.context, { id: search.id });
      await new Promise((_, reject) => stop.addEventListener("abort", () => reject(stop.reason)));
    },
  }));
  await search.run(search.jobs[0]);
  expect(await getComparison(search.context, { id: search.id })).toMatchObject({ status: "cancelled", plan: null });
});

test("past its limit, a plan is made from a sample that stands for the whole bill", async () => {
  const context = await newWorkspace();
  await uploadLogs(context, ...[2, 3, 4, 5, 6, 7].map((calls) => claudeLog({ title: `${calls} calls`, calls })));
  const { id, name, versionId, costUsd } = traces;
  const listed = await context.db
    .select({ id, name, versionId, cost: costUsd })
    .from(traces)
    .where(eq(traces.workspaceId, context.workspaceId));
  const request = { scenario: {}, pricing: listPricing() };
  const { plan } = await computePlan(context, { traces: listed, request, signal, mostTraces: 3 });
  // 27 calls, whose places in their traces add up to 56.
  expect(plan.agents).toMatchObject([{ traces: 3, baselineUsd: expect.closeTo(27 * 0.00525 + 56 * 0.0003, 6) }]);
});

test("a comparison of chosen strategies has no plan, and says so when one is asked for", async () => {
  const context = await newWorkspace();
  const traceIds = await uploadLogs(context, claudeLog());
  const { id, plan } = await whenEnded(context, await startComparison(context, { traceIds, specs: ["mask:keep=1"] }));
  const sheets = await exportReport(context, { id });
  expect([plan, sheets.json.plan]).toEqual([null, null]);
  await expect(exportReport(context, { id, format: "plan" })).rejects.toThrow("has no plan");
});
