import path from "node:path";
import { eq, isNotNull, lt } from "drizzle-orm";
import { afterAll, expect, inject, onTestFinished, test, vi } from "vitest";
import { readMigrations } from "@/db/migrate";
import { members, workspaces } from "@/db/schema/auth";
import { comparisonTraces } from "@/db/schema/comparisons";
import { projects } from "@/db/schema/projects";
import { reports } from "@/db/schema/reports";
import { decisions } from "@/db/schema/reviews";
import { shares } from "@/db/schema/shares";
import { traceSpend } from "@/db/schema/spend";
import { sourceFiles, traceLogs, traces, traceVersions } from "@/db/schema/traces";
import { sumBilled } from "@/lib/engine/billing/buckets";
import { packTrace, unpackTrace } from "@/lib/engine/trace/pack";
import { REVISION } from "@/lib/engine/trace/revision";
import { verifyBackup } from "@/lib/server/backup/file";
import { restoreBackup } from "@/lib/server/backup/restore";
import { openQueue } from "@/lib/server/jobs/queue";
import { JOBS } from "@/lib/server/jobs/registry";
import { openThreads } from "@/lib/server/jobs/threads";
import { personOfMember } from "@/lib/server/services/people/identify";
import { listReports } from "@/lib/server/services/reports/list";
import { computeReview } from "@/lib/server/services/reviews/compute";
import { getReview } from "@/lib/server/services/reviews/get";
import { getSpend } from "@/lib/server/services/spend/get";
import { exportStoredTrace } from "@/lib/server/services/traces/export";
import { loadTraceVersion } from "@/lib/server/services/traces/load-version";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { getUpgrade } from "@/lib/server/services/upgrades/get";
import { upgradeWorkspace } from "@/lib/server/services/upgrades/run";
import { startUpgrades } from "@/lib/server/services/upgrades/start";
import { MIGRATIONS, openBlankDatabase } from "../harness";
import { readTables } from "../tables";
import { chatLog, codexLog, deployLog, opencodeLog, SECRETS } from "./logs";

// Release 0.1.0 wrote this from ./logs.ts, with a gateway conversation, spans, a run, a comparison, a review and links.
const BACKUP = path.join(import.meta.dirname, "release.backup.gz");

const newThreads = () => openThreads(inject("threadFile"), { minThreads: 1, maxThreads: 1 });
const threads = newThreads();
afterAll(() => threads.close());

async function restored() {
  const connection = await openBlankDatabase();
  const { db } = connection;
  await restoreBackup(db, BACKUP, await verifyBackup(BACKUP), readMigrations(MIGRATIONS));
  onTestFinished(() => connection.close());
  const [{ workspaceId, userId }] = await db.select().from(members);
  return { connection, context: { db, threads, workspaceId, secret: "test", actor: { userId, role: "owner" } } };
}

const upgrade = (context, signal = new AbortController().signal) => upgradeWorkspace(context, { signal });
const rowsOf = ({ db }) => db.select().from(traces).orderBy(traces.createdAt, traces.name);
const named = (rows, name) => rows.find((row) => row.name.startsWith(name));
const callsOf = async (context) => (await rowsOf(context)).map(({ format, calls }) => `${format} ${calls}`).sort();

/** The opencode sub-agent has joined its parent, and the deleted chat has not come back. */
const CALLS = [
  "claude-code 7",
  "codex 2",
  "openai-chat 1",
  "openai-chat 1",
  "opencode 2",
  "otel-genai 2",
  "request-log 2",
  "turnweigh-run 5",
];

async function leaks(context) {
  const tablesWith = await readTables(context);
  const holders = Object.entries(SECRETS).map(([name, secret]) => [name, tablesWith(secret)]);
  return Object.fromEntries(holders.filter(([, tables]) => tables.length > 0));
}

/** Every number in the saved reports and links, and the size of every block that a comparison was made from. */
async function savedFigures(context) {
  const { db } = context;
  const saved = [];
  for (const table of [reports, shares]) {
    const rows = await db.select().from(table).orderBy(table.id);
    JSON.stringify(rows, (_, value) => (typeof value === "number" ? saved.push(value) : value));
  }
  const compared = db.select().from(comparisonTraces).where(isNotNull(comparisonTraces.versionId));
  for (const { versionId, result } of await compared.orderBy(
    comparisonTraces.comparisonId,
    comparisonTraces.position,
  )) {
    saved.push(versionId, result, await sizesOf(context, versionId));
  }
  return saved;
}

async function sizesOf(context, versionId) {
  const { threads } = unpackTrace(await loadTraceVersion(context, { versionId }));
  return threads.flatMap(({ blocks }) => blocks.map(({ tokens }) => tokens));
}

const JANUARY = { month: "2026-01" };

async function expectSpendOfEveryTrace(context) {
  const buckets = await context.db.select().from(traceSpend);
  for (const { id, name, calls, costUsd } of await rowsOf(context)) {
    const total = sumBilled(buckets.filter(({ traceId }) => traceId === id));
    expect([total.calls, total.costUsd], name).toEqual([calls, costUsd && expect.closeTo(costUsd, 9)]);
  }
  expect(await getSpend(context, { ...JANUARY, agent: "claude-code" })).toMatchObject({
    pendingTraces: 0,
    by: {
      project: [{ name: "shop", calls: 7 }],
      person: [{ id: await personOfMember(context, context.actor.userId) }],
    },
  });
}

test("traces that were read again before there was spend by the day get theirs too", async () => {
  const { context } = await restored();
  await upgrade(context);
  for (const table of [traceSpend, projects]) await context.db.delete(table);
  await context.db.update(traces).set({ projectKey: null });
  for (const table of [workspaces, traces, traceLogs, traceVersions, sourceFiles])
    await context.db.update(table).set({ revision: 2 });
  await upgrade(context);
  await expectSpendOfEveryTrace(context);
});

test("a start on the release's data masks all of it and reads its traces again, and saved figures stay", async () => {
  const { connection, context } = await restored();
  const before = await rowsOf(context);
  const [saved, sizes] = [await savedFigures(context), await sizesOf(context, named(before, "deploy").versionId)];
  expect(Object.keys(await leaks(context))).toEqual(Object.keys(SECRETS));
  expect(await getUpgrade(context, {})).toEqual({ traces: 9, error: null });
  expect(await getSpend(context, JANUARY)).toMatchObject({ pendingTraces: 9, total: { calls: 0 } });
  for (const { id } of before) {
    const exported = Buffer.from(await exportStoredTrace(context, { id })).toString();
    expect(Object.values(SECRETS).filter((secret) => exported.includes(secret))).toEqual([]);
  }

  const queue = await openQueue(
    connection,
    JOBS.filter(({ name }) => name === "upgrade"),
  );
  await startUpgrades(context.db, queue);
  await queue.work({ threads }, 1);
  await expect.poll(() => getUpgrade(context, {}), { timeout: 60_000 }).toBeNull();
  await queue.close();

  expect(await leaks(context)).toEqual({});
  expect(await savedFigures(context)).toEqual(saved);
  expect(await callsOf(context)).toEqual(CALLS);
  for (const table of [traces, traceLogs, traceVersions, sourceFiles]) {
    expect(await context.db.$count(table, lt(table.revision, REVISION))).toBe(0);
  }
  const after = await rowsOf(context);
  expect(after.map(({ id }) => id)).toEqual(before.filter(({ name }) => name !== "ses_child.json").map(({ id }) => id));
  const deploy = named(after, "deploy");
  expect(deploy).toMatchObject({
    title: "Deploy with DB_PASS=[secret] now",
    tags: { team: "web", db_password: "[secret]" },
    ...{
      personId: await personOfMember(context, context.actor.userId),
      taskId: "deploy-1",
      outcome: 1,
      secretsMasked: 4,
    },
    costUsd: expect.closeTo(7 * 0.00525 + 21 * 0.0003, 9),
  });
  await expectSpendOfEveryTrace(context);
  expect(deploy.versionId).not.toBe(named(before, "deploy").versionId);
  expect(await sizesOf(context, deploy.versionId)).toEqual(sizes);
  expect(named(after, "rollout").generated).toBe(true);
  expect(named(after, "ses_parent")).toMatchObject({ inputTokens: 1_000, tags: { part: "child" } });
  expect(named(after, "gateway")).toMatchObject({ title: "Log in with ADMIN_PASS=[secret] please", secretsMasked: 1 });

  const statuses = [];
  for (const file of [deployLog(7), codexLog(2), opencodeLog("ses_child", "ses_parent"), deployLog(8), codexLog(3)]) {
    statuses.push((await uploadFile(context, file))[0].status);
  }
  expect(statuses).toEqual(["duplicate", "duplicate", "duplicate", "updated", "updated"]);
  expect(await callsOf(context)).toEqual(["claude-code 8", "codex 3", ...CALLS.slice(2)]);
  await uploadFile(context, chatLog());
  expect((await callsOf(context)).filter((calls) => calls === "openai-chat 1")).toHaveLength(3);
});

test("workers that are stopped at every step, run side by side and meet an upload come to the same end", async () => {
  const { context } = await restored();
  const { id } = named(await rowsOf(context), "rollout");
  await uploadFile(context, codexLog(3));
  const stopping = () => {
    const stop = new AbortController();
    let readings = 0;
    const run = (name, input) => {
      if (name === "rereadFile" && ++readings === 2) stop.abort();
      return stop.signal.aborted ? Promise.reject(stop.signal.reason) : threads.run(name, input);
    };
    return upgrade({ ...context, threads: { run } }, stop.signal);
  };
  let rounds = 0;
  for (; (await getUpgrade(context, {})) && rounds < 20; rounds++) await Promise.allSettled([stopping(), stopping()]);
  expect(rounds).toBeGreaterThan(2);
  expect(await getUpgrade(context, {})).toBeNull();
  expect(await callsOf(context)).toEqual(CALLS.with(1, "codex 3"));
  expect(named(await rowsOf(context), "rollout").id).toBe(id);
  expect(await leaks(context)).toEqual({});
});

test("logs that were one trace part, a file that no longer imports loses nothing, and a failure stops no other", async () => {
  const { context } = await restored();
  const { db } = context;
  const before = await rowsOf(context);
  const [deploy, rollout, parent, broken] = ["deploy", "rollout", "ses_parent", "warehouse"].map((name) =>
    named(before, name),
  );
  await db.update(traceLogs).set({ traceId: deploy.id, member: "part" }).where(eq(traceLogs.traceId, rollout.id));
  await db.delete(traces).where(eq(traces.id, rollout.id));
  const noLog = packTrace({ unknown: true });
  await db.update(sourceFiles).set({ content: noLog }).where(eq(sourceFiles.name, parent.name));
  await db.update(traceVersions).set({ content: noLog }).where(eq(traceVersions.traceId, broken.id));

  await expect(upgrade(context)).rejects.toThrow();
  expect(await getUpgrade(context, {})).toMatchObject({ traces: 1 });
  expect(await callsOf(context)).toEqual(CALLS);
  const after = await rowsOf(context);
  expect(named(after, "deploy").id).toBe(deploy.id);
  expect(named(after, "rollout")).toMatchObject({ tags: { team: "web" }, personId: deploy.personId });
  expect(await leaks(context)).toEqual({});
});

test("with masking turned off, traces are read again and only spans are masked", async () => {
  vi.stubEnv("TURNWEIGH_MASK_SECRETS", "false");
  const plain = newThreads();
  const context = { ...(await restored()).context, threads: plain };
  onTestFinished(() => plain.close().finally(vi.unstubAllEnvs));
  await upgrade(context);
  expect(await callsOf(context)).toEqual(CALLS);
  const tablesWith = await readTables(context);
  expect(tablesWith(SECRETS.result)).toEqual(expect.arrayContaining(["source_files", "trace_logs"]));
  expect(tablesWith(SECRETS.gateway)).toContain("conversation_blocks");
  expect(tablesWith(SECRETS.span)).not.toContain("spans");
});

test("a review that the release made keeps its recommendations when its searches are deleted", async () => {
  const { context } = await restored();
  const [{ id }] = await context.db.select().from(reports).where(eq(reports.kind, "review"));
  const { report, links } = await getReview(context, { id });
  const isSearched = links.comparisonIds.map((search) => search !== null);
  expect(isSearched).toContain(true);
  expect(report.groups.map(({ search }) => search.verdict?.floor === 0.95)).toEqual(isSearched);
  const listed = (await listReports(context, {})).rows.map((row) => row.id);
  expect(listed.filter((other) => other === id || links.comparisonIds.includes(other))).toEqual([id]);
  await context.db.delete(reports).where(eq(reports.kind, "comparison"));
  expect((await getReview(context, { id })).report).toEqual(report);
});

test("a decision on one of such a review's groups is still shown once a refresh has made a plan", async () => {
  const { context } = await restored();
  const [{ id, revision, result }] = await context.db.select().from(reports).where(eq(reports.kind, "review"));
  const { agent, project } = result.sources.groups.find((group) => group.project);
  const decision = { choice: "adopt", setting: "Keep 10 results", day: "2026-02-02" };
  const row = { workspaceId: context.workspaceId, reviewId: id, agent, project, predictedSaving: { low: 0, high: 1 } };
  await context.db.delete(decisions);
  await context.db.insert(decisions).values({ ...row, ...decision });
  const before = await getReview(context, { id });
  const group = before.report.groups.find((group) => group.decision);
  expect(group.decision).toMatchObject(decision);

  await context.db.update(reports).set({ status: "working" }).where(eq(reports.id, id));
  await computeReview(context, { id, revision, stop: new AbortController().signal, watch() {} });
  const { report, names } = await getReview(context, { id });
  expect(report).toMatchObject({ groups: [], decisions: [{ ...decision, agent: group.agent, item: null }] });
  expect(names[report.decisions[0].project]).toBe(before.names[group.project]);
  expect(report.plan.agents.map((own) => own.agent)).toContain("Claude Code");
});
