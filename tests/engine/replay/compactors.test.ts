import { expect, test } from "vitest";
import { listPricing, priceBook } from "@/lib/engine/billing/price-book";
import { summarizeTrace } from "@/lib/engine/billing/summary";
import { importFile } from "@/lib/engine/importers";
import { exportTrace } from "@/lib/engine/importers/formats/turnweigh";
import { runEpisode } from "@/lib/engine/lab/episode";
import { profileTrace } from "@/lib/engine/replay/profile";
import { prepareTrace, replayTrace } from "@/lib/engine/replay/replay-trace";
import { viewStep } from "@/lib/engine/replay/step-view";
import { tallyCostUsd } from "@/lib/engine/replay/tally";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { ThreadBuilder } from "@/lib/engine/trace/builder";
import { buildTrace, steps } from "../../traces";
import { file } from "../importers/fixtures";
import { echoing, echoWorld, fakeModel } from "../runs/fakes";

const prices = priceBook();
const SUMMARY = "Ten files were read, and none of them needs a change.";
// 15,000 tokens in at Haiku's $1 a million, and 400 out at $5.
const WRITER_USD = 0.017;

/** Ten steps of 1,000 tokens after an opening of 5,100, then a compaction that Haiku wrote, and two more steps. */
function compacted({ automatic = true, text = SUMMARY, secondsEarly = 1 } = {}) {
  const before = (builder) => builder.compact(automatic, [{ kind: "summary", text: SUMMARY, tokens: 400 }]);
  const trace = buildTrace(steps(12, (n) => (n === 10 ? { before, read: 5000 } : {})));
  const writer = new ThreadBuilder("compactor", "compactor");
  writer.add([{ kind: "user", text: "Summarise." }]);
  const usage = { uncached: 15_000, cacheRead: 0, cacheWrite: 0, cacheWriteLong: 0, output: 400, reasoning: null };
  const at = secondsEarly === null ? null : trace.threads[0].calls[10].at - secondsEarly * 1000;
  writer.call({ id: "w", model: "claude-haiku-4-5", at, usage, loggedCostUsd: null });
  writer.write([{ kind: "text", text }]);
  trace.threads.push(writer.thread);
  return trace;
}

const tallyOf = (trace, spec) =>
  replayTrace(prepareTrace(trace, prices), parseSpec(spec), { scenario: {}, prices }).tally;

test.each([
  ["time and text", {}],
  ["time", { text: "Worded otherwise." }],
  ["text", { secondsEarly: -5 }],
  ["order", { text: "Worded otherwise.", secondsEarly: null }],
])("the baseline bills a logged summary, matched by %s, as its one writer call and at its own model", (_, options) => {
  const trace = compacted(options);
  const tally = tallyOf(trace, "as-recorded");
  expect(tally).toMatchObject({ calls: 12, writerCalls: 1, writerUsd: expect.closeTo(WRITER_USD, 10) });
  expect(tallyCostUsd(tally)).toBeCloseTo(summarizeTrace(trace, prices).costUsd, 10);
});

test("a strategy that replaces an automatic compaction does not pay for its summary", () => {
  expect(tallyOf(compacted(), "window:steps=2")).toMatchObject({ calls: 12, writerCalls: 0, writerUsd: 0 });
});

test("a summary that the user asked for is paid under every strategy, less where the prompt is smaller", () => {
  const trace = compacted({ automatic: false });
  expect(tallyOf(trace, "full-history").writerUsd).toBeCloseTo(WRITER_USD, 10);
  const { writerUsd } = tallyOf(trace, "window:steps=2");
  expect(writerUsd).toBeGreaterThan(0.002 + 0.005);
  expect(writerUsd).toBeLessThan(0.002 + 0.009);
});

test("a longer cache lifetime also applies to what the logged summary's call wrote to the cache", () => {
  const trace = compacted();
  Object.assign(trace.threads[1].calls[0].usage, { uncached: 0, cacheWrite: 15_000 });
  // Haiku's writes cost $1.25 a million for five minutes, and $2 for an hour.
  expect(tallyOf(trace, "as-recorded").writerUsd).toBeCloseTo(0.01875 + 0.002, 10);
  expect(tallyOf(trace, "cache:ttl=1h").writerUsd).toBeCloseTo(0.03 + 0.002, 10);
});

test("a summary that no prompt ever held stays a call of its own", () => {
  const trace = compacted({ text: "Never used.", secondsEarly: -600 });
  expect(tallyOf(trace, "window:steps=2")).toMatchObject({ calls: 13, writerCalls: 0 });
});

test("the trace page adds up to the bill without an estimate beside it, and the step shows the logged call", () => {
  const trace = compacted();
  const { amountByPart, output, apart, summary } = profileTrace(trace, prices);
  const parts = [...Object.values(amountByPart), ...Object.values(output)];
  expect(parts.reduce((a, b) => a + b)).toBeCloseTo(summary.costUsd, 10);
  expect(apart.compaction.calls).toBe(0);
  expect(viewStep(trace, { step: 10, scenario: {}, pricing: listPricing() }).sides[0].writerCalls).toEqual([
    { input: 15_000, output: 400, costUsd: expect.closeTo(WRITER_USD, 10) },
  ]);
});

test.each(["memory:keep=1,cap=50", "mask:keep=1,every=1+memory:keep=3"])(
  "an exported episode under %s pays its writer as recorded, and not under full history",
  async (spec) => {
    const writer = fakeModel(() => "All is well.", "claude-sonnet-4-6");
    const { threads } = await runEpisode({ world: echoWorld(6), strategy: parseSpec(spec), agent: echoing(), writer });
    const [trace] = importFile(file(exportTrace({ ...buildTrace([{}]), format: "turnweigh-run", threads })));
    // Each of the writer's calls has 1,000 tokens in at $3 a million, and 100 out at $15.
    const writerUsd = expect.closeTo(0.0045 * threads[1].calls.length, 9);
    expect(tallyOf(trace, "as-recorded")).toMatchObject({ calls: 6, writerUsd });
    expect(tallyOf(trace, "full-history")).toMatchObject({ calls: 6, writerCalls: 0 });
  },
);
