import { parse } from "csv-parse/sync";
import { eq, inArray, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { reports } from "@/db/schema/reports";
import { taskFiles } from "@/db/schema/runs";
import { callHolds, writtenTexts } from "@/db/schema/written";
import { download } from "@/lib/server/export/download";
import { deleteConnection } from "@/lib/server/services/connections/delete";
import { own } from "@/lib/server/services/own";
import { cancelReport } from "@/lib/server/services/reports/cancel";
import { getDelays } from "@/lib/server/services/reports/delays";
import { deleteReport } from "@/lib/server/services/reports/delete";
import { exportReport } from "@/lib/server/services/reports/sections";
import { workOnReport } from "@/lib/server/services/reports/work";
import { quoteRun } from "@/lib/server/services/runs/estimate";
import { getRun } from "@/lib/server/services/runs/get";
import { startPaired } from "@/lib/server/services/runs/paired";
import { resumeRun } from "@/lib/server/services/runs/resume";
import { startRun } from "@/lib/server/services/runs/start";
import { deleteDueTaskFiles, saveTaskFile } from "@/lib/server/services/runs/task-files";
import { listTraces } from "@/lib/server/services/traces/list";
import { viewTraceStep } from "@/lib/server/services/traces/view-step";
import { reasoner } from "../providers/reasoner";
import { billed, REPLY_USD, spentOn } from "../providers/writer";
import { connect, PATIENT, setUpRuns, whenReported } from "./playing";

const { newWorkspace } = setUpRuns();

const WAIT = billed(JSON.stringify({ action: { tool: "wait", input: {} } }));
const failing = (status, message, seconds = 0) => ({
  status,
  headers: { "retry-after": String(seconds) },
  body: { error: { message } },
});
const PLAN = { environment: "warehouse", specs: ["full-history"], steps: [4], seeds: 2, concurrency: 1, maxUsd: 1 };
const FREE = { agents: [{ model: "reference" }], plan: { ...PLAN, maxUsd: undefined } };

async function setUp(respond, plan = {}) {
  const context = await newWorkspace();
  const { provider, player } = await connect(context, (request, index) => respond(index, request));
  const request = { agents: [player], plan: { ...PLAN, ...plan } };
  const goOn = ({ id }, cap = {}) => resumeRun(context, { id, ...cap }).then(() => whenReported(context, { id }));
  const play = async (more = {}) => whenReported(context, await startRun(context, { ...request, ...more }));
  return { context, sent: provider.requests, request, play, goOn };
}

const withoutWorker = (context) => ({ ...context, queue: { ...context.queue, enqueue: async () => {} } });
const timesSent = (sent) => sent.length / new Set(sent.map(({ raw }) => raw)).size;

test("a run whose every prompt is refused has failed, in the provider's words, and scores nothing", async () => {
  const { play, goOn } = await setUp((index) => (index < 2 ? failing(400, "Unsupported value: temperature") : WAIT));
  const run = await play();
  expect(run).toMatchObject({ status: "failed", error: expect.stringContaining("Unsupported value: temperature") });
  expect(run.report.results[0].accuracy).toBeNull();
  expect(await goOn(run)).toMatchObject({ status: "done", error: null, canResume: false, ...spentOn(8, 0) });
});

test("a cap at the estimate says what it lacked, and the suggested one plays the run to its end", async () => {
  const { context, request, sent, play, goOn } = await setUp(() => WAIT);
  const { costUsd, suggestedCap } = await quoteRun(context, request);
  const run = await play({ plan: { ...PLAN, maxUsd: costUsd.high } });
  // The longest reply alone, 4,000 tokens at $10 a million, is more than the whole estimate.
  expect([run.status, sent.length]).toEqual(["capped", 0]);
  expect(run.shortfall.why).toMatch(/it would take \$0\.0[45], and the cap had room for \$0\.0[1-4]\./);
  expect(run.shortfall.suggested).toEqual(suggestedCap);
  await expect(goOn(run)).rejects.toThrow("has no room for the next call");
  const { maxUsd } = suggestedCap;
  expect(await goOn(run, { maxUsd })).toMatchObject({ status: "done", plan: { maxUsd }, ...spentOn(8, 0) });
});

test("a run that its cap stopped within an episode goes on from there, and pays for no reply twice", async () => {
  const { context, sent, play, goOn } = await setUp(() => WAIT, { seeds: 3, maxUsd: 0.025, maxOutputTokens: 100 });
  const run = await play();
  expect(run).toMatchObject({ status: "capped", canResume: true, unfinished: { count: 2, failed: null } });
  expect(sent.length % 4).not.toBe(0);

  const resumed = await goOn(run, run.shortfall.suggested);
  expect([sent.length, timesSent(sent)]).toEqual([12, 1]);
  expect(resumed).toMatchObject({ status: "done", shortfall: null, unfinished: null, ...spentOn(12, 0) });
  expect(resumed.plan.maxTokens).toBeUndefined();
  expect(resumed.report.results[0]).toMatchObject({ steps: 12, episodes: { scored: 3, stopped: 0 } });
  expect(resumed.report.results[0].costUsd).toBeCloseTo(12 * REPLY_USD, 9);
  expect((await listTraces(context, { format: "turnweigh-run" })).rows).toHaveLength(3);
  expect(await context.db.$count(writtenTexts, eq(writtenTexts.runId, run.id))).toBe(0);
  await expect(goOn(run)).rejects.toThrow("nothing left to play");
});

test("a call that hangs is reported, and after a cancel only that one is sent again", async () => {
  const { context, request, sent, goOn } = await setUp((index) => (index === 6 ? "hang" : WAIT));
  const started = await startRun(context, request);
  await expect.poll(() => sent.length, PATIENT).toBe(7);
  await expect(goOn(started)).rejects.toThrow("still under way");
  const isHold = eq(callHolds.allowanceId, started.id);
  await context.db.update(callHolds).set({ createdAt: sql`now() - interval '90 seconds'` }).where(isHold);
  expect(await getDelays(context, started)).toEqual([{ cause: "slow", calls: 1, seconds: expect.closeTo(95, -1.5) }]);

  await cancelReport(context, started);
  await whenReported(context, started);
  const both = await Promise.allSettled([resumeRun(context, started), resumeRun(context, started)]);
  expect(both.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await whenReported(context, started)).toMatchObject({ status: "done", ...spentOn(8, 1) });
  expect(sent).toHaveLength(9);
});

test("a retry is reported with its cause and its wait", async () => {
  const { context, request } = await setUp(() => failing(429, "Slow down", 200));
  const started = await startRun(context, request);
  const retry = { cause: "retry", calls: 1, attempt: 2, attempts: 6, error: expect.stringContaining("Slow down") };
  await expect.poll(() => getDelays(context, started), PATIENT).toMatchObject([retry]);
  expect((await getDelays(context, started))[0].inSeconds).toBeGreaterThan(140);
  await cancelReport(context, started);
  expect(await whenReported(context, started)).toMatchObject({ status: "cancelled", spentUsd: 0 });
  expect(await getDelays(context, started)).toEqual([]);
});

test("an outage stops a run after three episodes, and those that it cut short are played again", async () => {
  let isDown = true;
  const { sent, play, goOn } = await setUp((index) => (index > 1 && isDown ? failing(503, "Down") : WAIT), {
    seeds: 9,
  });
  const run = await play();
  expect(run).toMatchObject({ status: "failed", error: expect.stringMatching(/keeps failing.*Down/) });
  // Two replies, then six attempts at the third step and at the first of three more episodes.
  expect([sent.length, run.unfinished.count, run.unfinished.failed.count]).toEqual([26, 9, 4]);
  isDown = false;
  expect(await goOn(run)).toMatchObject({ status: "done", ...spentOn(36, 0) });
});

test("a queued run names what it waits for, and only what its workspace may see", async () => {
  const { context, request, sent } = await setUp(() => "hang");
  const other = await newWorkspace();
  const [queued, theirs] = [await startRun(withoutWorker(context), FREE), await startRun(withoutWorker(other), FREE)];
  expect(await getDelays(context, queued)).toEqual([]);
  await context.db
    .update(reports)
    .set({ touchedAt: sql`now() - interval '1 hour'` })
    .where(inArray(reports.id, [queued.id, theirs.id]));
  expect(await getDelays(context, queued)).toMatchObject([{ cause: "no-worker" }]);

  const ahead = await startRun(context, { ...request, title: "Ahead" });
  await expect.poll(() => sent.length, PATIENT).toBe(1);
  expect(await getDelays(context, queued)).toEqual([
    { cause: "queue", ahead: [{ title: "Ahead", href: `/runs/${ahead.id}`, progress: 0 }], others: 0 },
  ]);
  expect(await getDelays(other, theirs)).toEqual([{ cause: "queue", ahead: [], others: 1 }]);
  await cancelReport(context, ahead);
  await whenReported(context, ahead);
});

test("a queued run is cancelled without a worker, and its old job leaves it alone once it goes on", async () => {
  const context = withoutWorker(await newWorkspace());
  const { id } = await startRun(context, FREE);
  await cancelReport(context, { id });
  expect(await getRun(context, { id })).toMatchObject({ status: "cancelled", canResume: true });
  await resumeRun(context, { id });
  const { signal } = new AbortController();
  await workOnReport(context, { id, revision: 0, signal });
  expect(await getRun(context, { id })).toMatchObject({ status: "running", report: null });
  await workOnReport(context, { id, revision: 1, signal });
  expect((await getRun(context, { id })).report.results[0].episodes.scored).toBe(2);
});

test("a stopped run keeps its tasks and replies for a day, and says when they or its connection are gone", async () => {
  const { context, request, play, goOn } = await setUp((index) => (index === 0 ? WAIT : failing(401, "Revoked")), {
    environment: "tasks",
  });
  const bytes = Buffer.from(JSON.stringify({ prompt: "Add 2 and 2.", tools: [], answer: "4" }));
  const save = () => saveTaskFile(context, { environment: "tasks", name: "sums.jsonl", bytes });
  const kept = () => Promise.all([own(context, taskFiles).count(), own(context, writtenTexts).count()]);
  const file = await save();
  const run = await play({ taskFileId: file.id });
  await deleteReport(context, { id: (await play({ taskFileId: (await save()).id })).id });
  const twoDaysAgo = sql`now() - interval '2 days'`;
  await own(context, taskFiles).update(file.id, { createdAt: twoDaysAgo });
  await deleteDueTaskFiles(context, {});
  expect(await kept()).toEqual([1, 1]);
  await deleteConnection(context, { id: request.agents[0].connectionId });
  await expect(goOn(run)).rejects.toThrow("Local was deleted");

  await own(context, reports).update(run.id, { finishedAt: twoDaysAgo });
  await deleteDueTaskFiles(context, {});
  expect(await kept()).toEqual([0, 0]);
  await expect(goOn(run)).rejects.toThrow("Its tasks are no longer kept");
});

test("a paired experiment goes on within the history that its cap cut short", async () => {
  const { context, request, sent, goOn } = await setUp((_, received) => reasoner(received));
  const start = async (maxUsd) => {
    const plan = { source: "short-tasks", pastSteps: 1, histories: 2, concurrency: 1, maxOutputTokens: 100, maxUsd };
    return whenReported(context, await startPaired(context, { agents: request.agents, plan }));
  };
  const whole = await start(5);
  const calls = sent.splice(0).length;
  const run = await start(whole.spentUsd * 0.8);
  expect([run.status, sent.length > 0]).toEqual(["capped", true]);
  const resumed = await goOn(run, { maxUsd: 5 });
  expect([resumed.status, sent.length, resumed.spentTokens]).toEqual(["done", calls, whole.spentTokens]);
});

async function expectStepsAsExported(context, { id }) {
  const file = download(await exportReport(context, { id }), "steps");
  const rows = parse(await file.text(), { columns: true, bom: true, cast: true });
  for (const { traceId, call, step, input, cacheRead, cacheWrite, output, costUsd } of rows) {
    const { ofRun } = await viewTraceStep(context, { id: traceId, step: String(call) });
    expect(ofRun).toMatchObject({ step: step - 1, input, cacheRead, cacheWrite, output, costUsd });
  }
  return rows;
}

test("a step's page has the figures of its CSV row, after a reply that was asked for again too", async () => {
  const { context, play } = await setUp((index) => (index === 1 ? billed("No action.") : WAIT), { seeds: 1 });
  const rows = await expectStepsAsExported(context, await play());
  expect(rows.map(({ step, call, input }) => [step, call, input])).toEqual([
    [1, 1, 1000],
    [2, 3, 2000],
    [3, 4, 1000],
    [4, 5, 1000],
  ]);
  expect((await viewTraceStep(context, { id: rows[0].traceId, step: "2" })).ofRun).toMatchObject({
    step: 1,
    attempt: 1,
  });
  expect(await expectStepsAsExported(context, await play(FREE))).toHaveLength(8);
});
