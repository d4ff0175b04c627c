import { expect, test, vi } from "vitest";
import { conversations } from "@/db/schema/experiments";
import { createExperiment } from "@/lib/server/services/experiments/create";
import { getExperiment } from "@/lib/server/services/experiments/get";
import { changeStage } from "@/lib/server/services/experiments/stage";
import { updateExperiment } from "@/lib/server/services/experiments/update";
import { attachOutcomes } from "@/lib/server/services/outcomes/attach";
import { own } from "@/lib/server/services/own";
import { deleteReport } from "@/lib/server/services/reports/delete";
import { getReview } from "@/lib/server/services/reviews/get";
import { startReview } from "@/lib/server/services/reviews/start";
import { chainedLog } from "../logs";
import { toolTurn } from "../providers/tool-loop";
import { uploadLogs } from "./comparing";
import { CALL_USD, EDITED, openGateway, settled as settledIn } from "./gateway";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const HELLO = { messages: [{ role: "user", content: "Hello" }] };

const dealtIn = (context) => {
  const { arm, stage, phase, chance, createdAt } = conversations;
  return own(context, conversations).select({ arm, stage, phase, chance }).orderBy(createdAt);
};

test("a variant goes from a test to everyone, back and on again, at one address", async () => {
  const context = await newWorkspace();
  const { id, agent, sent, settled } = await openGateway(context);
  const isLastUnchanged = ({ messages }) =>
    JSON.stringify(sent.at(-1).body.messages) === JSON.stringify(messages.slice(0, -2));
  await agent({}, "Tested.").step();

  const everyone = { id, stage: "everyone", arm: "edited" };
  await expect(changeStage(context, everyone)).rejects.toThrow("would stop everyone's work");
  await changeStage(context, { ...everyone, capMode: "none" });
  const midway = await agent({}, "Midway.").step(3);
  expect(isLastUnchanged(midway)).toBe(false);

  await updateExperiment(context, { id, status: "paused" });
  await changeStage(context, { id, stage: "off" });
  expect(isLastUnchanged(await midway.step())).toBe(true);
  expect(isLastUnchanged(await agent({}, "While off.").step(3))).toBe(true);
  expect(isLastUnchanged(await agent(EDITED, "Pinned.").step(3))).toBe(true);

  await changeStage(context, { id, stage: "everyone" });
  expect(isLastUnchanged(await agent({}, "On again.").step(3))).toBe(false);

  expect(await dealtIn(context)).toEqual([
    { arm: expect.any(Number), stage: "testing", phase: 0, chance: 0.5 },
    { arm: 1, stage: "everyone", phase: 1, chance: 1 },
    { arm: 0, stage: "off", phase: 2, chance: 1 },
    { arm: 1, stage: "off", phase: 2, chance: null },
    { arm: 1, stage: "everyone", phase: 3, chance: 1 },
  ]);
  const { traces, experiment } = await settled();
  const changed = traces.filter(({ tags }) => tags.variant === "changed");
  expect(changed.map(({ title }) => title).sort()).toEqual(["Midway.", "Pinned."]);
  expect(experiment.history).toMatchObject([
    { by: "Tester", stage: "everyone", arm: "edited", controlShare: 0 },
    { stage: "off", status: "running" },
    { status: "paused" },
    { stage: "everyone", capMode: "none" },
    { stage: "testing", capMode: "stop", maxUsd: 10 },
  ]);
});

test("one variant alone is for everyone from the start, beside an unchanged control", async () => {
  const context = await newWorkspace();
  const { id } = await openGateway(context, { arms: [{ name: "unchanged", spec: "mask" }], controlShare: 0.1 });
  expect(await getExperiment(context, { id })).toMatchObject({
    stage: "everyone",
    baseline: 1,
    arms: [
      { name: "unchanged", chance: 0.9 },
      { name: "unchanged-2", spec: "as-recorded", chance: 0.1 },
    ],
  });
});

test("a test keeps the prediction of the plan's item, also once the plan is deleted", async () => {
  const context = await newWorkspace();
  await uploadLogs(context, chainedLog("Planned"));
  const { id: reportId } = await startReview(context, { from: "2026-01-01", to: "2026-01-31" });
  const planned = async () => (await getReview(context, { id: reportId })).report?.plan;
  const [{ agent, choices }] = (await vi.waitUntil(planned, { timeout: 100_000, interval: 250 })).agents;
  const { id: itemId, title, spec, saving, retention } = choices.balanced.items.find(({ spec }) => spec);
  const from = { reportId, agent, itemId };
  const { id, request } = await openGateway(context, { from, acceptableLoss: 0.02 });

  const another = { ...request, name: "Another", from: { ...from, itemId: "none" } };
  await expect(createExperiment(context, another)).rejects.toThrow("no such item");
  await deleteReport(context, { id: reportId });
  expect(await getExperiment(context, { id })).toMatchObject({
    origin: { ...from, title, spec, saving, retention, path: `/reviews/${reportId}?choice=balanced` },
    acceptableLoss: 0.02,
  });
});

test("only a cap that stops refuses a request or a model without a price, or limits a reply", async () => {
  const context = await newWorkspace();
  const { id, post, sent, settled } = await openGateway(context, { capMode: "warn", maxUsd: 2.2 * CALL_USD });
  const statusOf = async (body) => (await post({ ...HELLO, ...body })).status;
  const capAfter = async (calls) => {
    await vi.waitUntil(async () => (await getExperiment(context, { id })).spending.calls === calls, 30_000);
    return (await settled()).experiment.cap;
  };
  expect([await statusOf({ max_tokens: undefined }), await statusOf()]).toEqual([200, 200]);
  expect(sent[0].body).not.toHaveProperty("max_tokens");
  expect(await capAfter(2)).toMatchObject({ mode: "warn", share: expect.closeTo(2 / 2.2, 6), level: "near" });
  expect([await statusOf(), await statusOf({ model: "local" })]).toEqual([200, 200]);
  expect(await capAfter(4)).toMatchObject({ level: "reached", reachedAt: null });

  await updateExperiment(context, { id, capMode: "none" });
  expect([await statusOf(), (await capAfter(5)).share]).toEqual([200, null]);
  // $0.00372 is spent, and a call could cost $0.002 more.
  await updateExperiment(context, { id, maxUsd: 0.005 });
  expect([await statusOf(), await statusOf({ model: "local" })]).toEqual([402, 400]);
  expect(await capAfter(5)).toMatchObject({ mode: "stop", level: "reached" });
  await updateExperiment(context, { id, maxUsd: 1 });
  expect(await capAfter(5)).toMatchObject({ mode: "stop", level: "fine" });
  await expect(updateExperiment(context, { id, capMode: "none", maxUsd: 1 })).rejects.toThrow("no amount");
});

test("a warning in dollars is refused for a model without a price, since it would never come", async () => {
  const context = await newWorkspace();
  const { request } = await openGateway(context);
  const local = { ...request, name: "Local", model: "local", capMode: "warn" };
  await expect(createExperiment(context, local)).rejects.toThrow("No price is known for local");
  await createExperiment(context, { ...local, maxTokens: 1000 });
});

test("a conversation's trace says what cut it short", async () => {
  const context = await newWorkspace();
  const respond = (request) => {
    const [{ content }, ...later] = request.body.messages;
    return later.length > 0 && Number(content) ? { status: Number(content), body: "No" } : toolTurn(request);
  };
  const { id, agent, post, settled } = await openGateway(context, { respond });
  const begun = {};
  for (const task of ["429", "400", "Capped", "Ended", "Whole"]) begun[task] = await agent({}, task).step();
  await settled();
  const goOn = async (task) => (await post({ messages: begun[task].messages })).status;
  expect([await goOn("429"), await goOn("400"), await goOn("Whole")]).toEqual([429, 400, 200]);
  await updateExperiment(context, { id, maxUsd: 0.001 });
  expect(await goOn("Capped")).toBe(402);
  await updateExperiment(context, { id, status: "ended" });
  expect(await goOn("Ended")).toBe(403);

  expect(Object.fromEntries((await settled()).traces.map(({ title, tags }) => [title, tags.ended]))).toEqual({
    429: "provider-failed",
    400: "unanswered",
    Capped: "over-cap",
    Ended: "stopped",
    Whole: undefined,
  });
});

test("an outcome for a test's name goes to the test that has the name now", async () => {
  const context = await newWorkspace();
  const { id: old, key, url, request } = await openGateway(context);
  const run = async (id) => {
    const address = `${url.replace(old, id)}/arms/plain/tasks/parser/v1/chat/completions`;
    const body = JSON.stringify({ model: "small", ...HELLO });
    await fetch(address, { method: "POST", headers: { "x-api-key": key }, body });
    return settledIn(context, id);
  };
  await run(old);
  await deleteReport(context, { id: old });
  const { id } = await createExperiment(context, request);
  await run(id);
  await attachOutcomes(context, { tags: ["experiment=Trial"], outcomes: [{ taskId: "parser", outcome: 1 }] });
  const { traces } = await settledIn(context, id);
  expect(traces.filter(({ outcome }) => outcome === 1).map(({ tags }) => tags["experiment-id"])).toEqual([id]);
});
