import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { connections } from "@/db/schema/connections";
import { traceVersions } from "@/db/schema/traces";
import { getComparison } from "@/lib/server/services/comparisons/get";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { saveConnection } from "@/lib/server/services/connections/save";
import { own } from "@/lib/server/services/own";
import { checkModelName } from "@/lib/server/services/prices/check-name";
import { listPrices } from "@/lib/server/services/prices/list";
import { removeModelPrice } from "@/lib/server/services/prices/remove-price";
import { setDiscount } from "@/lib/server/services/prices/set-discount";
import { setModelPrice } from "@/lib/server/services/prices/set-price";
import { getTrace } from "@/lib/server/services/traces/get";
import { getTraceProfile } from "@/lib/server/services/traces/profile";
import { repriceTraces } from "@/lib/server/services/traces/reprice";
import { claudeLog } from "../logs";
import { uploadLogs, whenEnded } from "./comparing";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();

// A log of four calls reads 6,000 tokens from the cache, writes 4,000 and outputs 400.
const SONNET = "claude-sonnet-4-5";
const LIST_USD = 0.0018 + 0.015 + 0.006;
const RATES = { input: 2, cacheRead: 1, cacheWrite: 5, output: 10 };
const OWN_USD = 0.006 + 0.02 + 0.004;

const logOf = (model) => claudeLog({ title: model, model });
const repricingOf = async (context) => (await listPrices(context, {})).repricing;
const withoutJobs = (context) => ({ ...context, queue: { enqueue: async () => {} } });
const reprice = (context) => repriceTraces(context, { signal: new AbortController().signal });

async function settledCost(context, id) {
  await expect.poll(() => repricingOf(context), { timeout: 50_000 }).toBeNull();
  return (await getTrace(context, { id })).costUsd;
}

/** A context in which something else happens between a thread's first task and the saving of its result. */
function interrupted(context, meanwhile) {
  let interruption: Promise<unknown>;
  const run = async (name, input) => {
    const result = await context.threads.run(name, input);
    interruption ??= meanwhile();
    await interruption;
    return result;
  };
  return { ...context, threads: { run } };
}

test.each(["house-model", "__proto__"])("%s is listed first until it has a price, and again after", async (model) => {
  const context = await newWorkspace();
  const [, , id] = await uploadLogs(context, logOf(SONNET), claudeLog(), logOf(model));
  expect((await listPrices(context, {})).models).toMatchObject([
    { model, traces: 1, card: null },
    { model: SONNET, traces: 2, card: { base: { input: 3 } } },
  ]);

  await setModelPrice(context, { model, ...RATES });
  expect(await settledCost(context, id)).toBeCloseTo(OWN_USD, 9);
  expect((await getTrace(context, { id })).warnings).toEqual([]);

  await removeModelPrice(context, { model });
  expect(await settledCost(context, id)).toBeNull();
  expect((await getTrace(context, { id })).warnings).toEqual([expect.stringContaining("Unpriced")]);
});

test("a discount cuts list prices and not the workspace's own, in uploads and on the trace page", async () => {
  const context = await newWorkspace();
  await setDiscount(context, { percent: 25 });
  await setModelPrice(context, { model: "house-model", input: 2, output: 10 });
  const [listed, own] = await uploadLogs(context, logOf(SONNET), logOf("house-model"));

  expect((await getTrace(context, { id: listed })).costUsd).toBeCloseTo(LIST_USD * 0.75, 9);
  expect((await getTraceProfile(context, { id: listed })).profile.amount).toBeCloseTo(LIST_USD * 0.75, 9);
  // Cache rates that were left out are the input's.
  expect((await getTrace(context, { id: own })).costUsd).toBeCloseTo(0.02 + 0.004, 9);
});

test("an override moves new comparisons, but not saved ones or another workspace", async () => {
  const [context, other] = [await newWorkspace(), await newWorkspace()];
  const [otherId] = await uploadLogs(other, claudeLog());
  const traceIds = await uploadLogs(context, claudeLog());
  const compare = async () => whenEnded(context, await startComparison(context, { traceIds, specs: ["window"] }));
  const saved = await compare();

  await setModelPrice(context, { model: SONNET, ...RATES });
  expect(await settledCost(context, traceIds[0])).toBeCloseTo(OWN_USD, 9);
  expect((await compare()).report.strategies[0].costUsd).toBeCloseTo(OWN_USD, 9);
  expect((await getComparison(context, { id: saved.id })).report.strategies[0].costUsd).toBeCloseTo(LIST_USD, 9);
  expect(await settledCost(other, otherId)).toBeCloseTo(LIST_USD, 9);
  await expect(removeModelPrice(other, { model: SONNET })).rejects.toMatchObject({ code: "not-found" });
});

test("one model's price reprices only its traces, and forgets none that are still waiting", async () => {
  const context = withoutJobs(await newWorkspace());
  await uploadLogs(context, logOf(SONNET), logOf("house-model"));
  await setModelPrice(context, { model: SONNET, ...RATES });
  expect(await repricingOf(context)).toMatchObject({ traces: 1 });
  await setModelPrice(context, { model: "house-model", ...RATES });
  expect(await repricingOf(context)).toMatchObject({ traces: 2 });
});

test("the last change wins when an earlier job ends after it, and running again changes nothing", async () => {
  const context = withoutJobs(await newWorkspace());
  const [id] = await uploadLogs(context, claudeLog());
  await setDiscount(context, { percent: 10 });
  await reprice(interrupted(context, () => setDiscount(context, { percent: 50 }).then(() => reprice(context))));
  expect(await settledCost(context, id)).toBeCloseTo(LIST_USD / 2, 9);
  await reprice(context);
  expect(await settledCost(context, id)).toBeCloseTo(LIST_USD / 2, 9);
});

test("a change made during an upload reaches the uploaded trace", async () => {
  const context = await newWorkspace();
  const change = () => setDiscount(withoutJobs(context), { percent: 50 });
  const [id] = await uploadLogs(interrupted(context, change), claudeLog());
  expect(await settledCost(context, id)).toBeCloseTo(LIST_USD / 2, 9);
});

test("repricing that cannot finish says why", async () => {
  const context = await newWorkspace();
  const [id] = await uploadLogs(context, claudeLog());
  await context.db
    .update(traceVersions)
    .set({ content: Buffer.from("damaged") })
    .where(eq(traceVersions.traceId, id));
  await setDiscount(context, { percent: 50 });
  await expect.poll(() => repricingOf(context), { timeout: 50_000 }).toEqual({ traces: 1, error: expect.any(String) });
});

test("only an owner changes prices, and only to figures that make sense", async () => {
  const [owner, member] = [await newWorkspace(), await newWorkspace("member")];
  for (const change of [setDiscount, setModelPrice, removeModelPrice]) {
    await expect(change(member, { percent: 5, model: SONNET, ...RATES })).rejects.toMatchObject({ code: "forbidden" });
  }
  for (const percent of [-1, 100, Number.NaN]) await expect(setDiscount(owner, { percent })).rejects.toThrow("100%");
  await expect(setModelPrice(owner, { ...RATES, model: SONNET, output: -1 })).rejects.toThrow("from 0");
  await expect(setModelPrice(owner, { ...RATES, model: " " })).rejects.toThrow("Name the model.");
  expect(await listPrices(owner, {})).toMatchObject({ models: [], discountPercent: 0 });
});

test("cache rates follow an edited input rate, from the list price and from one's own", async () => {
  const context = await newWorkspace();
  const ratesOf = async (model) => (await checkModelName(context, { model, among: "prices" })).card.base;
  // gpt-4o lists a cache read at half its input rate, where its family's usual ratio is a tenth.
  await setModelPrice(context, { model: "gpt-4o", input: 1, output: 4 });
  expect(await ratesOf("gpt-4o")).toMatchObject({ cacheRead: 0.5, cacheWrite: 1 });
  await setModelPrice(context, { model: "house", ...RATES });
  await setModelPrice(context, { model: "house", input: 6, output: 10 });
  expect(await ratesOf("house")).toEqual({ input: 6, cacheRead: 3, cacheWrite: 15, cacheWriteLong: 15, output: 10 });
});

test("a typed name is checked against the traces, the prices or a connection's list", async () => {
  const context = await newWorkspace();
  await uploadLogs(context, logOf("house-model"));
  const doubt = async (model, among) => (await checkModelName(context, { model, among })).doubt;
  expect(await doubt(" house-model ", "traces")).toBeNull();
  expect(await doubt("house-modl", "traces")).toEqual({ problem: "No trace calls house-modl.", meant: "house-model" });
  await setModelPrice(context, { model: "house-modl", ...RATES });
  expect((await listPrices(context, {})).models).toMatchObject([{ meant: null }, { traces: 0, meant: "house-model" }]);
  expect(await doubt("house-modl", "prices")).toBeNull();

  const lab = { provider: "openai-compatible", name: "Lab", baseUrl: "http://127.0.0.1/v1" };
  const at = { connectionId: (await saveConnection(context, lab)).id };
  expect(await doubt("big-coder", at)).toBeNull();
  expect(await doubt("claude-sonet-4-5", at)).toMatchObject({ meant: SONNET });
  await own(context, connections).update(at.connectionId, { models: ["big-coder"] });
  expect(await doubt("big-coderr", at)).toEqual({ problem: "Lab does not list big-coderr.", meant: "big-coder" });
  expect(await doubt("big-coder", "traces")).toBeNull();
});
