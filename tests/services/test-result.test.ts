import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { experiments } from "@/db/schema/experiments";
import { reports } from "@/db/schema/reports";
import { testResult } from "@/lib/reports/schemas/test-result";
import { openExperimentReport } from "@/lib/server/services/arm-comparisons/experiment";
import { getArmComparison } from "@/lib/server/services/arm-comparisons/get";
import { membersOf } from "@/lib/server/services/arm-comparisons/members";
import { getTestResult } from "@/lib/server/services/arm-comparisons/test";
import { startReport } from "@/lib/server/services/report-store/lifecycle";
import { exportReport, previewShare } from "@/lib/server/services/reports/sections";
import { armTrace, fileOf, tasks } from "../arm-traces";
import { toolTurn } from "../providers/tool-loop";
import { ended, enrol } from "./arms";
import { uploadLogs } from "./comparing";
import { CALL_USD, openGateway } from "./gateway";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const near = (value) => expect.closeTo(value, 6);
/** Of `armTrace`, with two calls and with four. */
const [TWO, FOUR] = [0.027405, 0.041865];

test("a conversation that a 429 cut short is no saving, and one in the middle of its turn is not finished", async () => {
  const context = await newWorkspace();
  const respond = (request) => {
    const { messages } = request.body;
    if (messages.length > 1 && messages[0].content === "Limited.") return { status: 429, body: { error: {} } };
    return toolTurn(request, messages.length > 3 ? { says: "Done." } : {});
  };
  const { id, agent, post, settled } = await openGateway(context, { respond });
  await agent({ below: "/arms/plain" }, "Whole.").step(3);
  await agent({ below: "/arms/plain" }, "Under way.").step();
  const { messages } = await agent({ below: "/arms/edited" }, "Limited.").step();
  expect((await post({ messages }, { below: "/arms/edited" })).status).toBe(429);
  await settled();

  const [plain, edited] = testResult.parse(await getTestResult(context, { id })).variants;
  expect(plain).toMatchObject({ conversations: 2, running: 1, costUsd: near(3 * CALL_USD), recalls: null });
  expect(plain.signs).toMatchObject({ steps: { mean: 3 }, repeatedCalls: { mean: 1 }, providerErrors: { mean: 0 } });
  expect(edited).toMatchObject({ cutShort: 1, costUsd: null, signs: { providerErrors: { mean: 1 } } });
  expect(edited).toMatchObject({ recalls: { count: 0 }, predicted: { from: "replay", factsKept: 1 } });
  expect(edited.change).toMatchObject({ cost: null, withheld: true, savings: [{ realised: null }] });
  const { report } = await ended(context, await openExperimentReport(context, { id }));
  expect(report.sets[1].change).toMatchObject({ cost: null, tokens: null, withheld: true });
});

/** Three tasks under `plain` and under `quince`, which takes half of the calls. */
async function recordedTest() {
  const context = await newWorkspace();
  const arms = [
    { name: "quince", spec: "window:steps=1" },
    { name: "plain", spec: "as-recorded" },
    { name: "late", spec: "mask" },
  ];
  const row = { workspaceId: context.workspaceId, name: "mini", arms, baseline: 1, agent: {} };
  const experiment = await startReport(context, { kind: "experiment", title: "mini", input: {} }, ({ db }, id) =>
    db.insert(experiments).values({ ...row, id }),
  );
  async function add(traces) {
    await uploadLogs(context, fileOf(traces));
    await enrol(context, experiment);
  }
  await add(pairs(tasks(3)));
  return { context, experiment, add };
}

const pairs = (ids) => ids.flatMap((task) => [armTrace("plain", task, { calls: 4 }), armTrace("quince", task)]);

test("a test's report has its baseline first, keeps its verdict current, and takes no other trace of its name", async () => {
  const { context, experiment, add } = await recordedTest();
  const { id, report } = await ended(context, await openExperimentReport(context, experiment));
  expect(report.sets.map(({ name }) => name)).toEqual(["plain", "quince"]);
  expect(report.verdict.headline).toBe("Too early to judge quince");

  await add(pairs(tasks(25).slice(3)));
  expect(await openExperimentReport(context, experiment)).toEqual({ id });
  const { verdict, test: result } = (await getArmComparison(context, { id })).report;
  expect(verdict.headline).toBe("quince costs 35% less, and its quality is unmeasured");
  expect(result.variants[1].change.savings).toMatchObject([
    { conversations: 25, spentUsd: near(25 * TWO), realised: { savedUsd: near(25 * (FOUR - TWO)) } },
  ]);

  const exported = await exportReport(context, { id });
  expect(exported.markdown()).toMatch(/In the test: quince \|.*\| −35% \(.*\), \$0\.36 saved/);
  expect(exported.summary[1]).toMatchObject({ conversations: 25, testRealisedSavedUsd: near(25 * (FOUR - TWO)) });
  const { snapshot } = await previewShare(context, { kind: "arm-comparison", id, extras: [] });
  expect(snapshot.report.test.variants[1].change.headline).toMatch(/^Set B costs 35% less/);
  expect(JSON.stringify(snapshot)).not.toMatch(/quince|plain\b|\blate\b/);

  const late = armTrace("late", "task-1");
  await add([{ ...late, tags: { ...late.tags, flag: "sent-original" } }]);
  await uploadLogs(context, fileOf([armTrace("quince", "task-1", { calls: 30, trial: 1 })]));
  const { sets, test: later } = (await ended(context, await openExperimentReport(context, experiment))).report;
  expect(later.variants[1].conversations).toBe(25);
  expect(sets.map(({ traces, fallbackTraces }) => [traces, fallbackTraces])).toEqual([
    [25, 0],
    [25, 0],
    [1, 1],
  ]);
});

test("a task that overflowed its context counts as failed, and one that a 429 ended does not", async () => {
  const { context, experiment, add } = await recordedTest();
  const ending = (task, outcome, ended) => {
    const trace = armTrace("plain", task, { outcome });
    return { ...trace, tags: { ...trace.tags, ...(ended && { ended }) } };
  };
  await add([ending("solved", 1), ending("overflowed", 0, "unanswered"), ending("limited", 0, "provider-failed")]);
  const [plain] = (await getTestResult(context, experiment)).variants;
  expect(plain).toMatchObject({ cutShort: 2, scored: 2, accuracy: 0.5 });
  const { report } = await ended(context, await openExperimentReport(context, experiment));
  expect(report.sets[0].accuracy.mean).toBe(0.5);
});

test("a report that was stored without its test's result keeps its figures, and the test gets a new one", async () => {
  const { context, experiment, add } = await recordedTest();
  const { id } = await ended(context, await openExperimentReport(context, experiment));
  const result = sql`${reports.result} #- '{figures,test}'`;
  await context.db.update(reports).set({ result }).where(eq(reports.id, id));
  const before = (await getArmComparison(context, { id })).report;
  await add([armTrace("quince", "task-1", { calls: 8, trial: 1 })]);
  expect((await getArmComparison(context, { id })).report).toEqual(before);
  const fresh = await ended(context, await openExperimentReport(context, experiment));
  expect([fresh.id === id, fresh.report.test.variants[1].conversations]).toEqual([false, 4]);
});

test("past 10,000 conversations the result counts them all, and the charts take the newest", async () => {
  const { context, experiment } = await recordedTest();
  const { db, workspaceId } = context;
  await db.execute(sql`
    with copies as (
      insert into traces (id, workspace_id, version_id, name, format, tags, models, calls, cost_usd, secrets_masked, warnings)
      select gen_random_uuid(), workspace_id, version_id, name, format, tags, models, calls, cost_usd, 0, warnings
      from traces, generate_series(1, 1700) where workspace_id = ${workspaceId} returning id, tags)
    insert into conversations (id, workspace_id, experiment_id, trace_id, arm, chance)
    select gen_random_uuid(), ${workspaceId}, ${experiment.id}, id, (tags ->> 'arm' = 'plain')::int, 0.5 from copies`);
  const [plain, quince] = (await getTestResult(context, experiment)).variants;
  expect([plain.conversations, quince.conversations]).toEqual([5103, 5103]);
  expect(quince.change.cost.mean).toEqual(near(TWO / FOUR - 1));
  const sets = [plain, quince].map(({ name }) => ({ name, tags: [] }));
  const members = await membersOf(context, { sets, generated: false, experimentId: experiment.id });
  expect(members.map(({ length }) => length)).toEqual([5000, 5000]);
});
