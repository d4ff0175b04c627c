import { expect, test } from "vitest";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { viewComparisonStep } from "@/lib/server/services/comparisons/view-step";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { getTraceProfile } from "@/lib/server/services/traces/profile";
import { listTraceSteps } from "@/lib/server/services/traces/steps";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { viewTraceStep } from "@/lib/server/services/traces/view-step";
import { claudeLog } from "../logs";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();

async function compared() {
  const context = await newWorkspace();
  const [{ traces }] = await uploadFile(context, { name: "log.jsonl", bytes: claudeLog({ calls: 4 }) });
  const traceId = traces[0].id;
  const { id } = await startComparison(context, { traceIds: [traceId], specs: ["mask:keep=1", "window"] });
  return { context, traceId, id };
}

test("a trace's profile explains its stored cost", async () => {
  const { context, traceId } = await compared();
  const { trace, profile } = await getTraceProfile(context, { id: traceId, thread: "7" });
  expect(profile.amount).toBeCloseTo(4 * 0.00525 + 6 * 0.0003, 10);
  expect(profile.summary.costUsd).toBe(trace.costUsd);
  expect(profile.chart.thread).toBe(0);
});

/** Four calls of `claudeLog`, of which the second writes 2,000 tokens, and the last comes two hours late and reads nothing. */
function unevenLog() {
  const records = claudeLog()
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  records[3].message.usage.output_tokens = 2_000;
  Object.assign(records[7].message.usage, { cache_read_input_tokens: 0, cache_creation_input_tokens: 4_000 });
  for (const record of records.slice(6)) record.timestamp = "2026-01-15T02:00:00.000Z";
  return Buffer.from(records.map((record) => JSON.stringify(record)).join("\n"));
}

test("steps are ranked by cost, each with the most that it paid for", async () => {
  const context = await newWorkspace();
  const [{ traces }] = await uploadFile(context, { name: "log.jsonl", bytes: unevenLog() });
  const { id } = traces[0];
  const { list } = await listTraceSteps(context, { id, sort: "price" });
  const usd = (amount) => expect.closeTo(amount, 8);
  expect(list.steps).toMatchObject([
    { step: 1, reason: "reply", amount: usd(0.0003 + 0.00375 + 0.03) },
    {
      ...{ step: 3, reason: "miss", amount: usd(0.015 + 0.0015), miss: { cause: "expired", tokens: 3_000 } },
      amountByReason: { history: usd(0.0009), miss: usd(0.01035), added: usd(0.00375), reply: usd(0.0015) },
    },
    { step: 2, reason: "added", amount: usd(0.00585), added: { kind: "tool-result", tool: "Read" } },
    { step: 0, reason: "added", amount: usd(0.00525) },
  ]);
  expect(list).toMatchObject({ amount: usd(0.06165), rest: 0, top: { steps: 1, amount: usd(0.03405) } });
  expect((await getTraceProfile(context, { id })).profile.costliest).toEqual(list.steps);
});

test("steps are sorted over all their pages, and a page past the end is the last", async () => {
  const context = await newWorkspace();
  const [{ traces }] = await uploadFile(context, { name: "log.jsonl", bytes: claudeLog({ calls: 52 }) });
  const steps = async (query) =>
    (await listTraceSteps(context, { id: traces[0].id, ...query })).list.steps.map(({ step }) => step);
  expect(await steps({ page: "9" })).toEqual([1, 0]);
  expect(await steps({ sort: "step", order: "asc", page: "2" })).toEqual([50, 51]);
  expect((await listTraceSteps(context, { id: traces[0].id })).list.steps[0]).toMatchObject({ reason: "history" });
});

test.each([
  ["1", 0],
  ["3", 2],
  ["0", 3],
  ["", 3],
  ["third", 3],
])("step=%s in an address opens the call at index %i", async (step, index) => {
  const { context, traceId } = await compared();
  expect((await viewTraceStep(context, { id: traceId, step })).view.step).toBe(index);
});

test("a comparison's step shows its first strategy unless another is asked for", async () => {
  const { context, id } = await compared();
  const labels = async (strategy) =>
    (await viewComparisonStep(context, { id, strategy })).view.sides.map(({ label }) => label);
  expect(await labels(undefined)).toEqual(["As recorded", "Mask old results"]);
  expect(await labels("2")).toEqual(["As recorded", expect.stringMatching(/window|steps/i)]);
  expect(await labels("0")).toEqual(["As recorded"]);
});

test("a deleted trace has no step to show", async () => {
  const { context, id, traceId } = await compared();
  await deleteTraces(context, { ids: [traceId] });
  expect(await viewComparisonStep(context, { id })).toMatchObject({ view: null, trace: { name: null } });
});

test("another workspace finds neither the profile nor a step", async () => {
  const { id, traceId } = await compared();
  const stranger = await newWorkspace();
  await expect(getTraceProfile(stranger, { id: traceId })).rejects.toMatchObject({ code: "not-found" });
  await expect(viewTraceStep(stranger, { id: traceId })).rejects.toMatchObject({ code: "not-found" });
  await expect(viewComparisonStep(stranger, { id })).rejects.toMatchObject({ code: "not-found" });
});
