import { createHash, randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { vi } from "vitest";
import type { Role } from "@/db/roles";
import { alerts } from "@/db/schema/alerts";
import { members, sessions } from "@/db/schema/auth";
import { conversations } from "@/db/schema/experiments";
import { projects } from "@/db/schema/projects";
import { reports } from "@/db/schema/reports";
import { liveTraces } from "@/db/schema/spans";
import { startActionCheck } from "@/lib/server/services/action-checks/start";
import { createApiKey } from "@/lib/server/services/api-keys/create";
import { getArmComparison } from "@/lib/server/services/arm-comparisons/get";
import { startArmComparison } from "@/lib/server/services/arm-comparisons/start";
import { createBudget } from "@/lib/server/services/budgets/change";
import { recordChange } from "@/lib/server/services/changes/record";
import { addComment } from "@/lib/server/services/comments/add";
import { listComments } from "@/lib/server/services/comments/list";
import { getComparison } from "@/lib/server/services/comparisons/get";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { saveConnection } from "@/lib/server/services/connections/save";
import { createExperiment } from "@/lib/server/services/experiments/create";
import { acceptAsNewAccount } from "@/lib/server/services/invitations/accept";
import { createInvitation } from "@/lib/server/services/invitations/create";
import { loadInvoice } from "@/lib/server/services/invoices/exports";
import { checkIn } from "@/lib/server/services/machines/check-in";
import { listMachines } from "@/lib/server/services/machines/list";
import { receiveSpans } from "@/lib/server/services/otlp/receive";
import { attachOutcomes } from "@/lib/server/services/outcomes/attach";
import { own } from "@/lib/server/services/own";
import { addPerson } from "@/lib/server/services/people/change";
import { loadCatalogue } from "@/lib/server/services/prices/catalogue";
import { setModelPrice } from "@/lib/server/services/prices/set-price";
import { cancelReport } from "@/lib/server/services/reports/cancel";
import { previewShare } from "@/lib/server/services/reports/sections";
import { getReview } from "@/lib/server/services/reviews/get";
import { repeatReview } from "@/lib/server/services/reviews/repeat";
import { startReview } from "@/lib/server/services/reviews/start";
import { listEpisodes } from "@/lib/server/services/runs/episodes";
import { getRun } from "@/lib/server/services/runs/get";
import { startPaired } from "@/lib/server/services/runs/paired";
import { startRun } from "@/lib/server/services/runs/start";
import { saveTaskFile } from "@/lib/server/services/runs/task-files";
import { saveTrial } from "@/lib/server/services/runs/trials";
import type { Context } from "@/lib/server/services/service";
import { createShare } from "@/lib/server/services/shares/create";
import { setSeat } from "@/lib/server/services/spend/seats";
import { saveTeam } from "@/lib/server/services/teams/change";
import { getTrace } from "@/lib/server/services/traces/get";
import { saveSelection } from "@/lib/server/services/traces/select";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { saveWebhook } from "@/lib/server/services/webhook/settings";
import { renameWorkspace } from "@/lib/server/services/workspaces/rename";
import { authApi } from "@/lib/server/web/auth";
import { catalogueJson } from "../../catalogue";
import { OTEL_FIXTURES } from "../../engine/importers/otel-fixtures";
import { costExport } from "../../invoices";
import { chainedLog, claudeLog } from "../../logs";
import { uploadLogs } from "../comparing";

/** It is in every text of the home workspace, and in no input. */
export const MARKER = "quincemarker";
const PASSWORD = "long enough";

export const JANUARY = { from: "2026-01-01", to: "2026-01-31" };
export const CHECK_IN = { machineId: "a-machine-of-ours", machine: "desk", figuresOnly: false, revision: 1 };
export const TWO_SETS = { sets: [{ name: "a" }, { name: "b" }] };
export const CHANGE = { agent: "Claude Code", day: JANUARY.from, setting: { kind: "compaction", tokens: 150_000 } };
export const SPANS = Buffer.from(JSON.stringify(OTEL_FIXTURES["otel-genai"][1]));
export const TASKS = {
  environment: "tasks",
  name: "sums.jsonl",
  bytes: Buffer.from(
    JSON.stringify({
      prompt: "Add.",
      tools: [{ name: "look", description: "Looks.", responses: [{ input: {}, output: "4" }] }],
      answer: "4",
    }),
  ),
};
export const EXPERIMENT = {
  model: "small",
  arms: [
    { name: "a", spec: "as-recorded" },
    { name: "b", spec: "mask" },
  ],
  maxUsd: 1,
};
export const FREE_RUN = {
  agents: [{ model: "reference" }],
  plan: { environment: "warehouse", specs: ["full-history", "state"], steps: [5], seeds: 1 },
};

/** Joins through an invitation, signs in and makes a key. `headers` holds both the cookie and the key. */
export async function join(inviter: Context, role: Role, name: string) {
  const { db } = inviter;
  const { token } = await createInvitation(inviter, { label: name, role, days: 1 });
  const body = { name, email: `${role}.${randomUUID().slice(0, 8)}@example.com`, password: PASSWORD };
  const { userId } = await acceptAsNewAccount(db, token, body);
  const context = { ...inviter, actor: { userId, role } };
  const signedIn = await authApi().signInEmail({ body, returnHeaders: true });
  const { id: keyId, key } = await createApiKey(context, { name });
  const cookie = signedIn.headers.getSetCookie().map((line) => line.split(";")[0]);
  const idIn = async (table) => (await db.select().from(table)).find((row) => row.userId === userId).id;
  return {
    ...{ context, userId, keyId, email: body.email, memberId: await idIn(members), sessionId: await idIn(sessions) },
    headers: new Headers({ cookie: cookie.join("; "), authorization: `Bearer ${key}` }),
  };
}

async function finishedWork(owner: Context) {
  const log = chainedLog(MARKER);
  const [trace] = await uploadLogs(owner, log);
  await attachOutcomes(owner, { outcomes: [{ traceId: trace, taskId: "parser" }] });
  const { id: review } = await startReview(owner, { title: MARKER, ...JANUARY });
  const { id: run } = await startRun(owner, { title: MARKER, ...FREE_RUN });
  const { id: comparison } = await startComparison(owner, {
    title: MARKER,
    traceIds: [trace],
    specs: ["window:steps=1"],
  });
  const { id: arms } = await startArmComparison(owner, { title: MARKER, ...TWO_SETS });
  const patience = { timeout: 100_000, interval: 250 };
  await vi.waitUntil(async () => (await getArmComparison(owner, { id: arms })).report, patience);
  await vi.waitUntil(async () => (await getRun(owner, { id: run })).report, patience);
  const plan = await vi.waitUntil(async () => (await getReview(owner, { id: review })).report?.plan, patience);
  await vi.waitUntil(async () => (await getComparison(owner, { id: comparison })).report, patience);
  return {
    ...{ trace, review, run, comparison, arms },
    testedItem: {
      agent: plan.agents[0].agent,
      itemId: plan.agents[0].choices.balanced.items.find(({ spec }) => spec).id,
    },
    planItem: plan.agents[0].choices.balanced.items[0].id,
    version: (await getTrace(owner, { id: trace })).versionId,
    episode: (await listEpisodes(owner, { id: run, arms: [0], page: 1 })).rows[0].traceId,
    fileHash: createHash("sha256").update(log).digest("hex"),
  };
}

/** No worker gets these jobs, so there is always something to cancel, fail or carry out. */
async function pendingWork(owner: Context, { trace, comparison }, connectionId: string) {
  const held = { ...owner, queue: { ...owner.queue, enqueue: async () => {} } };
  await receiveSpans(held, { bytes: SPANS, mediaType: "application/json" });
  await loadCatalogue(held, { name: `${MARKER}.json`, bytes: Buffer.from(catalogueJson()) });
  await setModelPrice(held, { model: MARKER, input: 1, output: 2 });
  await setModelPrice(held, { model: "small", input: 1, output: 2 });
  const [sample] = await uploadFile(held, {
    name: MARKER,
    bytes: claudeLog({ title: `${MARKER} 2` }),
    generated: true,
  });
  const compare = async (id) => (await startComparison(held, { title: MARKER, traceIds: [id], specs: ["window"] })).id;
  const { id: pendingReview } = await startReview(held, { title: MARKER, ...JANUARY });
  const stoppedRun = await startRun(held, { title: MARKER, ...FREE_RUN });
  await cancelReport(held, stoppedRun);
  return {
    stoppedRun: stoppedRun.id,
    liveTrace: (await owner.db.select().from(liveTraces))[0].id,
    pendingComparison: await compare(trace),
    sampleComparison: await compare(sample.traces[0].id),
    pendingCheck: (
      await startActionCheck(held, { comparisonId: comparison, strategy: 1, connectionId, model: "small", maxUsd: 1 })
    ).id,
    pendingArms: (await startArmComparison(held, { title: MARKER, ...TWO_SETS })).id,
    pendingReview,
    pendingRun: (await startRun(held, { title: MARKER, ...FREE_RUN })).id,
  };
}

async function pairedWork(owner: Context, connectionId: string) {
  const held = { ...owner, queue: { ...owner.queue, enqueue: async () => {} } };
  const plan = { source: "long-tasks", maxUsd: 1 } as const;
  const { id } = await startPaired(held, { title: MARKER, agents: [{ connectionId, model: "gpt-4o" }], plan });
  await saveTrial(owner, id, { arm: 0, seed: 0 }, { name: MARKER, leftOut: { reason: "no-reasoning", detail: "" } });
  return id;
}

async function owners(owner: Context) {
  const { id: person } = await addPerson(owner, { name: `${MARKER} Ada` });
  const project = async (name) => (await own(owner, projects).add({ name: `${MARKER} ${name}` })).id;
  return {
    ...{ person, project: await project("shop"), otherProject: await project("blog") },
    otherPerson: (await addPerson(owner, { name: `${MARKER} Bo` })).id,
    team: (await saveTeam(owner, { name: MARKER })).id,
    seat: (await setSeat(owner, { personId: person, agent: "codex", monthlyUsd: 30 })).id,
  };
}

async function alerting(owner: Context, url: string) {
  const held = { ...owner, queue: { ...owner.queue, enqueue: async () => {} } };
  await saveWebhook(owner, { url: `${url}/chat/completions`, appOrigin: "http://localhost" });
  const alert = { kind: "quiet", title: MARKER, detail: MARKER, path: "/", figures: {}, delivery: "failed" } as const;
  return {
    alert: (await own(owner, alerts).add(alert)).id,
    budget: (await createBudget(held, { monthlyUsd: 5 })).id,
    repeat: (await repeatReview(owner, { title: MARKER, every: "week" })).id,
    teamWithoutBudget: (await saveTeam(owner, { name: `${MARKER} without a budget` })).id,
  };
}

/** Gives a workspace one of everything. `home` is what the table's inputs are built from. */
export async function furnish(founder: Context, providerUrl: string) {
  await renameWorkspace(founder, { name: MARKER });
  const people = {
    owner: await join(founder, "owner", `${MARKER} owner`),
    member: await join(founder, "member", `${MARKER} member`),
    viewer: await join(founder, "viewer", `${MARKER} viewer`),
  };
  const owner = people.owner.context;
  const work = await finishedWork(owner);
  const { id: connection } = await saveConnection(owner, {
    provider: "openai-compatible",
    name: MARKER,
    baseUrl: providerUrl,
  });
  const pending = await pendingWork(owner, work, connection);
  const { id: experiment } = await createExperiment(owner, { ...EXPERIMENT, name: MARKER, connectionId: connection });
  const input = sql`input || jsonb_build_object('experimentId', ${experiment}::text)`;
  await owner.db.update(reports).set({ input }).where(eq(reports.kind, "arm-comparison"));
  const ofIt = { workspaceId: owner.workspaceId, experimentId: experiment, taskId: MARKER };
  const [{ id: conversation }] = await owner.db
    .insert(conversations)
    .values([
      { ...ofIt, arm: 0, building: true },
      { ...ofIt, arm: 0, traceId: work.trace },
      { ...ofIt, arm: 1, traceId: work.episode },
    ])
    .returning();
  const subject = { kind: "comparison", id: work.comparison } as const;
  await addComment(people.member.context, { ...subject, body: MARKER });
  const { digest } = await previewShare(owner, subject);
  const share = await createShare(owner, { ...subject, digest, title: MARKER, days: null });
  const invitation = await createInvitation(owner, { label: MARKER, role: "member", days: 1 });
  await checkIn(owner, { ...CHECK_IN, machine: MARKER, log: { key: CHECK_IN.machineId, digest: `${MARKER}-digest` } });
  const home = {
    ...(await owners(owner)),
    change: (await recordChange(owner, { ...CHANGE, title: MARKER })).id,
    ...{ ...work, ...pending, experiment, conversation, digest, providerUrl },
    workspace: owner.workspaceId,
    founder: founder.actor.userId,
    member: people.member.userId,
    memberKey: people.member.keyId,
    viewerSession: people.viewer.sessionId,
    email: people.owner.email,
    comment: (await listComments(owner, subject)).comments[0].id,
    selection: (await saveSelection(owner, { selection: { ids: [work.trace] } })).id,
    taskFile: (await saveTaskFile(owner, { ...TASKS, name: `${MARKER}.jsonl` })).id,
    invoice: (await loadInvoice(owner, { name: MARKER, bytes: costExport([15, 2, MARKER]) })).id,
    connection,
    machine: (await listMachines(owner, {}))[0].id,
    ...(await alerting(owner, providerUrl)),
    share: share.id,
    invitation: invitation.id,
    // The three secrets. A caller who should not know one is given a wrong one.
    shareToken: share.token,
    invitationToken: invitation.token,
    password: PASSWORD,
  };
  return { people, home: { ...home, pairedRun: await pairedWork(owner, home.connection) } };
}

export type Home = Awaited<ReturnType<typeof furnish>>["home"];
