import { describe, expect, test } from "vitest";
import { priceBook } from "@/lib/engine/billing/price-book";
import { summarizeTrace } from "@/lib/engine/billing/summary";
import { importFile } from "@/lib/engine/importers";
import { generateLog, generateSamples } from "@/lib/engine/lab/samples";
import { profileTrace } from "@/lib/engine/replay/profile";
import { chatLog, claudeLog } from "../logs";

const prices = priceBook();
const read = (bytes) => importFile({ name: "log", bytes })[0];
const near = (value) => expect.closeTo(value, 10);
const total = (values) => values.reduce((a, b) => a + b, 0);

const [READ, WRITE, OUTPUT] = [0.3e-6, 3.75e-6, 15e-6];

/** Five calls, the last of which reads nothing from the cache and writes all of its 5,000 tokens. */
function withMiss(change = (_call) => {}) {
  const trace = read(claudeLog({ calls: 5 }));
  const call = trace.threads[0].calls[4];
  Object.assign(call.usage, { cacheRead: 0, cacheWrite: 5_000 });
  change(call);
  return profileTrace(trace, prices);
}

describe.each(
  generateSamples()
    .filter(({ isLong }) => isLong)
    .flatMap((sample) => importFile(sample)),
)("$name", (trace) => {
  test("the kinds of block and the output add up to the recorded bill", () => {
    const { amountByPart, output, amount } = profileTrace(trace, prices);
    const { costUsd } = summarizeTrace(trace, prices);
    expect(amount).toBeCloseTo(costUsd, 8);
    expect(total([...Object.values(amountByPart), ...Object.values(output)])).toBeCloseTo(costUsd, 8);
  });
});

test("re-read history is what earlier calls had sent", () => {
  const profile = profileTrace(read(claudeLog({ calls: 4 })), prices);
  expect(profile).toMatchObject({
    unit: "usd",
    evidence: "recorded",
    amount: near(4_000 * WRITE + 6_000 * READ + 400 * OUTPUT),
    rereadAmount: near(6_000 * READ),
    growth: { calls: 1, startTokens: 1_000, endTokens: 4_000 },
    misses: [],
    tools: [{ tool: "Read", uses: 3 }],
  });
});

test("a block pays for one write, a read in each later call, and another write at a miss", () => {
  const { largest } = withMiss();
  const older = largest.filter(({ firstStep }) => firstStep < 4);
  expect(older.length).toBeGreaterThan(3);
  for (const { firstStep, tokens, calls, amount } of older) {
    expect(calls).toBe(5 - firstStep);
    expect(amount).toBeCloseTo(tokens * (2 * WRITE + (3 - firstStep) * READ), 10);
  }
});

test("a miss costs the write price of the history, less its read price", () => {
  expect(withMiss().misses).toEqual([
    { cause: "unexplained", calls: 1, tokens: 4_000, extraAmount: near(4_000 * (WRITE - READ)) },
  ]);
});

test.each([
  ["expired", (call) => Object.assign(call, { at: call.at + 600_000 })],
  ["model", (call) => Object.assign(call, { model: "claude-haiku-4-5" })],
  ["edited", (call) => call.events.push({ kind: "prune", automatic: true, splices: [{ remove: [2], insert: [] }] })],
])("a miss is put down to: %s", (cause, change) => {
  expect(withMiss(change).misses).toMatchObject([{ cause, calls: 1 }]);
});

test("a nested call is in the bill, and a call without usage is not", () => {
  const trace = read(claudeLog({ calls: 4 }));
  const last = trace.threads[0].calls[3];
  trace.nestedCalls.push({ id: null, model: last.model, at: last.at, usage: last.usage });
  last.usage = null;
  expect(profileTrace(trace, prices)).toMatchObject({
    amount: near(4_000 * WRITE + 6_000 * READ + 400 * OUTPUT),
    rest: { nested: near(1_000 * WRITE + 3_000 * READ + 100 * OUTPUT), fees: 0 },
    apart: { call: { calls: 1 } },
    summary: { apart: { nested: { calls: 1, tokens: 4_100 } } },
  });
});

test("without a price, amounts are tokens", () => {
  expect(profileTrace(read(claudeLog({ calls: 4, model: "house-model" })), prices)).toMatchObject({
    unit: "tokens",
    evidence: "recorded",
    amount: 10_400,
    rereadAmount: 6_000,
  });
});

test("without usage, amounts are estimated", () => {
  const profile = profileTrace(read(chatLog("Say done")), prices);
  expect(profile).toMatchObject({ unit: "tokens", evidence: "estimated", rereadAmount: 0 });
  expect(profile.amount).toBeGreaterThan(0);
});

test("a long thread's chart is thinned, and keeps both ends and every compaction", () => {
  const [trace] = importFile(generateLog({ seed: 1, steps: 700, compactAtTokens: 150_000 }));
  const { calls } = trace.threads[0];
  const compactions = calls.flatMap(({ events }, step) => (events.length > 0 ? step : []));
  const { chart, apart } = profileTrace(trace, prices);
  expect(compactions.length).toBeGreaterThan(0);
  expect(chart.points.length).toBeLessThanOrEqual(500);
  expect(chart.points.map(({ step }) => step)).toEqual(expect.arrayContaining([0, calls.length - 1, ...compactions]));
  expect(apart.compaction.calls).toBe(compactions.length);
  for (const { input, tokensByPart } of chart.points) expect(total(Object.values(tokensByPart))).toBe(input);
});
