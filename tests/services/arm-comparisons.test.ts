import { expect, test } from "vitest";
import { getArmComparison } from "@/lib/server/services/arm-comparisons/get";
import { startArmComparison } from "@/lib/server/services/arm-comparisons/start";
import { attachOutcomes } from "@/lib/server/services/outcomes/attach";
import { setModelPrice } from "@/lib/server/services/prices/set-price";
import { refreshReport } from "@/lib/server/services/reports/refresh";
import { exportReport, previewShare } from "@/lib/server/services/reports/sections";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { armTrace, fileOf, tasks } from "../arm-traces";
import { ended } from "./arms";
import { uploadLogs } from "./comparing";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const SETS = [{ tags: ["arm=plain"] }, { tags: ["arm=quince"], spec: "window:steps=1" }];

async function twoArms(options = {}) {
  const context = await newWorkspace();
  const traces = tasks(3).flatMap((task) => [
    armTrace("plain", task, { calls: 4, outcome: 1 }),
    armTrace("quince", task, { outcome: Number(task !== "task-2"), day: 1, ...options }),
  ]);
  await uploadLogs(context, fileOf(traces));
  return context;
}

test("the figures stay as they are until a refresh, and say when they are out of date", async () => {
  const context = await twoArms();
  const made = await ended(context, await startArmComparison(context, { sets: SETS }));
  expect(made).toMatchObject({ title: "arm=quince against arm=plain", outdated: false, traceCount: 6 });
  expect(made.report.sets[1]).toMatchObject({
    costUsd: expect.closeTo(3 * 0.027405, 9),
    change: { accuracy: { losses: 1 } },
  });

  await attachOutcomes(context, { tags: ["arm=quince"], outcomes: [{ taskId: "task-1", outcome: 0 }] });
  expect(await getArmComparison(context, made)).toEqual({ ...made, outdated: true });
  await refreshReport(context, made);
  const { report, outdated } = await ended(context, made);
  expect([outdated, report.sets[1].change.accuracy.losses]).toEqual([false, 2]);

  await deleteTraces(context, { ids: [report.sets[1].worse[0].after.traceId] });
  expect((await getArmComparison(context, made)).report.sets[1].worse[0].after).toMatchObject({
    score: 0,
    traceId: null,
  });
});

test("a period holds the traces that began on its days, and an empty or repeated set is refused", async () => {
  const context = await twoArms();
  const days = [{ to: "2026-06-01" }, { from: "2026-06-02", to: "2026-06-02" }];
  const { report } = await ended(context, await startArmComparison(context, { sets: days }));
  expect(report.sets.map(({ traces, perTask }) => [traces, perTask.steps])).toEqual([
    [3, 4],
    [3, 2],
  ]);
  await expect(startArmComparison(context, { sets: [days[0], { from: "2026-06-03" }] })).rejects.toThrow(
    "No trace is in",
  );
  await expect(startArmComparison(context, { sets: [days[0], days[0]] })).rejects.toThrow("are the same");
});

test("a link holds no tag, task id, model name or trace id unless it is added, and Markdown keeps them inert", async () => {
  const context = await twoArms({ model: "@private/model" });
  const { id } = await ended(context, await startArmComparison(context, { sets: SETS }));
  const shared = async (extras) =>
    JSON.stringify((await previewShare(context, { kind: "arm-comparison", id, extras })).snapshot);
  expect(await shared([])).not.toMatch(/quince|task-2|private|parser|[0-9a-f]{8}-[0-9a-f]{4}/);
  expect(await shared(["sets", "tasks"])).toMatch(/arm=quince.*task-2/);
  const exported = await exportReport(context, { id });
  expect(exported.markdown()).toContain("` arm=quince ` used ` @private/model `");
  expect(exported.summary[1]).toMatchObject({
    set: "arm=quince",
    wins: 0,
    losses: 1,
    costUsd: null,
    predicted: "tokens",
  });
});

test("a trace that its provider cut short is no loss for its arm, and is counted apart", async () => {
  const context = await twoArms();
  const cut = armTrace("quince", "task-1", { outcome: 0, trial: 1 });
  await uploadLogs(context, fileOf([{ ...cut, tags: { ...cut.tags, ended: "provider-failed" } }]));
  const { sets, warnings } = (await ended(context, await startArmComparison(context, { sets: SETS }))).report;
  expect(sets[1]).toMatchObject({ traces: 4, scoredTraces: 3, providerFailedTraces: 1, accuracy: { mean: 2 / 3 } });
  expect(warnings.filter(({ text }) => text.includes("1 of 4")).map(({ kind }) => kind)).toEqual([
    "provider",
    "unfinished",
  ]);
});

test("a set whose logs name no model and no usage is priced as the model that it is given", async () => {
  const context = await newWorkspace();
  await setModelPrice(context, { model: "small", input: 1, cacheRead: 1, output: 10 });
  const run = (trial, answer) => ({
    ...{ task_id: 1, trial, reward: 1 },
    traj: [
      { role: "user", content: "Change my flight." },
      { role: "assistant", content: answer },
    ],
  });
  await uploadLogs(context, Buffer.from(JSON.stringify([run(0, "It is changed, as you asked."), run(1, "Done.")])));
  const compare = async (priceAs?) => {
    const sets = [0, 1].map((trial) => ({ tags: [`trial=${trial}`], priceAs }));
    return (await ended(context, await startArmComparison(context, { sets }))).report;
  };
  const unnamed = await compare();
  expect(unnamed.sets.map(({ costUsd }) => costUsd)).toEqual([null, null]);
  expect(unnamed.warnings.map(({ kind }) => kind)).toContain("unnamed");

  const { sets, warnings } = await compare("small");
  for (const { input, output, costUsd } of sets) expect(costUsd).toBeCloseTo((input + 10 * output) / 1e6, 10);
  expect(sets[1].change.cost.mean).toBeLessThan(0);
  expect(warnings.map(({ kind }) => kind)).toContain("estimated");
});
