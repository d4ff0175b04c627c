import { expect, test } from "vitest";
import { listPricing, priceBook } from "@/lib/engine/billing/price-book";
import { addMoments, momentsOf } from "@/lib/engine/stats/sequence";
import { blankTrace, ThreadBuilder } from "@/lib/engine/trace/builder";
import { goalsOf } from "@/lib/reports/arms/test-phrases";
import { testInWords } from "@/lib/reports/arms/test-words";
import { testFigures } from "@/lib/reports/experiment/figures";
import { signsOf } from "@/lib/reports/experiment/signs";

const near = (value) => expect.closeTo(value, 6);
const of = (values: number[]) => addMoments(values.map(momentsOf));
const times = (count: number, ...values: number[]) => Array(count).fill(values).flat();
const SPEC = "mask:keep=1";

function cell(arm: number, costs: number[], { outcomes = [], ...more } = {}) {
  return {
    ...{ arm, period: "test", phase: 0, drawn: true, taskId: null, state: "finished" },
    ...{ cost: of(costs), tokens: of(costs.map((usd) => usd * 1e6)), outcome: of(outcomes), signed: costs.length },
    ...{ doubtful: 0, unpriced: 0, fellBack: 0, steps: 0, repeatedCalls: 0, toolErrors: 0, providerErrors: 0 },
    ...{ recalls: 0, recallSteps: 0, recallUsd: 0, unpricedRecalls: 0, ...more },
  };
}

function resultOf(cells, { control = 0.5, ...more } = {}) {
  const arms = [
    { name: "plain", spec: "as-recorded", chance: control },
    { name: "masked", spec: SPEC, chance: 1 - control },
  ];
  const plan = { spec: SPEC, change: { low: -0.5, high: -0.2 }, saving: 0.3, factsKept: 0.98 };
  const prior = { spread: 2, from: "typical" };
  const test = { arms, baseline: 0, rollout: null, acceptedLoss: 0.05, plan, replays: [], perDay: 10, prior };
  const result = testInWords(testFigures({ ...test, cells, ...more }));
  return { ...result, ...result.variants[1], ...result.variants[1].change };
}

/** $2 on average, and $1.50. */
const TESTED = [cell(0, times(200, 1, 3)), cell(1, times(200, 0.75, 2.25))];
const EVERYONE = { period: "everyone", phase: 1 };
const ROLLED_OUT = { rollout: { arm: 1, isOn: true } };

test("without outcomes the verdict speaks of cost alone, and the saving stands beside the prediction", () => {
  const { headline, finding, quality, savings } = resultOf(TESTED);
  expect([headline, finding, quality]).toEqual([
    "masked costs 25% less, and its quality is unmeasured",
    "not-enough-evidence",
    null,
  ]);
  // $600 were spent in place of $800. At 20% to 50% less, they would stand for $750 to $1,200.
  expect(savings).toMatchObject([
    { spentUsd: 600, predicted: { savedUsd: { low: near(150), high: near(600) } }, realised: { savedUsd: near(200) } },
  ]);
});

test("with outcomes it is a switch only if the accepted loss is ruled out", () => {
  const scored = TESTED.map((one) => ({ ...one, outcome: of(times(40, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0)) }));
  expect(resultOf(scored).finding).toBe("not-enough-evidence");
  expect(resultOf(scored, { acceptedLoss: 0.1 })).toMatchObject({
    finding: "switch",
    headline: "masked costs 25% less and loses at most 10 points of accuracy",
  });
});

test("in everyday use the saving is against that stage's control, though all work now costs five times as much", () => {
  const cells = [...TESTED, cell(0, times(50, 5, 15), EVERYONE), cell(1, times(450, 4.5, 13.5), EVERYONE)];
  expect(resultOf(cells, { ...ROLLED_OUT, control: 0.1 }).savings).toMatchObject([
    { period: "test", realised: { change: { mean: near(-0.25) } } },
    { period: "everyone", realised: { basis: "control", change: { mean: near(-0.1) }, savedUsd: near(900) } },
  ]);
});

test("without a control it rests on the test, and no more evidence is awaited", () => {
  const { savings, progress } = resultOf([...TESTED, cell(1, times(100, 9), EVERYONE)], { ...ROLLED_OUT, control: 0 });
  expect(savings[1].realised).toMatchObject({ basis: "earlier", change: { mean: near(-0.25) }, savedUsd: near(300) });
  expect(progress).toMatchObject({ cost: null, quality: null });
});

test("a variant that loses its expensive conversations gets no saving from their absence", () => {
  const plain = cell(0, times(100, 1, 1, 1, 1, 1, 1, 1, 1, 1, 11));
  const cheap = cell(1, times(900, 1));
  expect(resultOf([plain, cheap]).headline).toMatch(/costs 50% less/);
  expect(resultOf([plain, cheap, cell(1, times(100, 4), { state: "cutShort" })])).toMatchObject({
    headline: "Too many conversations were cut short to judge masked",
    cost: null,
    savings: [{ realised: null }],
  });
});

test("a few unfinished conversations leave the saving as it is, in a wider interval", () => {
  const { cost: whole } = resultOf(TESTED);
  const { cost } = resultOf([...TESTED, cell(1, times(8, 1), { state: "running" })]);
  expect(cost.mean).toEqual(near(-0.25));
  expect(cost.interval.high).toBeGreaterThan(whole.interval.high);
  expect(cost.interval.high).toBeLessThan(0);
});

test("the failures of conversations that were cut short keep a loss from being ruled out", () => {
  const solved = TESTED.map((one) => ({ ...one, outcome: of(times(400, 1)) }));
  expect(resultOf(solved).quality.finding).toBe("no-worse");
  const { quality } = resultOf([...solved, cell(1, times(30, 1), { state: "cutShort", doubtful: 30 })]);
  expect(quality).toMatchObject({ mean: 0, finding: "not-enough-evidence" });
});

test("the same tasks under both variants settle what unpaired conversations cannot, and repeats add no weight", () => {
  const costs = Array.from({ length: 60 }, (_, n) => n + 1);
  const run = (idOf) =>
    costs.flatMap((usd, n) => [cell(0, [usd], { taskId: idOf(n) }), cell(1, [usd * 0.8], { taskId: idOf(n) })]);
  expect(resultOf(run(() => null)).headline).toMatch(/no clear change/);
  expect(resultOf(run(String))).toMatchObject({ paired: true, headline: expect.stringMatching(/costs 20% less/) });
  expect(resultOf(run((n) => String(n % 3))).headline).toBe("Too early to judge masked");
});

test("the days left follow the pace, and a control of a tenth takes 25/9 as many conversations", () => {
  const [even, small] = [0.5, 0.1].map((control) => resultOf([], { control }));
  expect(even.progress.cost.daysLeft).toBe(even.progress.cost.conversations / 10);
  expect(small.progress.cost.conversations / even.progress.cost.conversations).toBeCloseTo(25 / 9, 0);
  expect(goalsOf(even, even.progress).map(({ title }) => title)).toEqual([
    "To see a saving of 30%",
    "To rule out a loss of 5 points",
  ]);
});

test("recalls stand beside the replay's re-reads, and signs are given for a conversation", () => {
  const replay = (costUsd, more) => ({ costUsd, costWithRefetchUsd: costUsd, tokens: 1, calls: 50, ...more });
  const replays = [
    { "as-recorded": replay(4), [`${SPEC},recall=true`]: replay(3, { needed: 200, missed: 10, missSteps: 4 }) },
  ];
  const cells = [
    cell(0, times(10, 1), { steps: 160, toolErrors: 5 }),
    cell(1, times(10, 1), { steps: 200, toolErrors: 10, recalls: 7, recallSteps: 5, recallUsd: 0.3 }),
  ];
  expect(resultOf([cell(1, [1], { recalls: 1, unpricedRecalls: 1 })]).recalls.costUsd).toBeNull();
  expect(resultOf(cells, { replays, plan: null })).toMatchObject({
    recalls: { count: 7, costUsd: 0.3, shareOfSteps: 0.025 },
    predicted: { from: "replay", change: { low: -0.25, high: -0.25 }, factsKept: 0.95, rereadShare: 0.08 },
    signs: { steps: { mean: 20, change: 0.25 }, toolErrors: { mean: 1, change: 1 } },
  });
});

test("a trace's signs count repeats and the failures that agents word, and not a file that mentions an error", () => {
  const builder = new ThreadBuilder();
  builder.add([{ kind: "user", text: "Fix it." }]);
  const steps = [
    ["bash", "test", "Exit code 1\nFAIL"],
    ["read", "a.ts", 'throw new Error("Exit code 2");\nerror: unused'],
    ["edit", "a.ts", "<tool_use_error>String to replace not found.</tool_use_error>"],
    ["shell", "ls", "Wall time: 0.1 seconds\nProcess exited with code 2\nOutput:"],
    ["bash", "ls", "EXISTS: a.ts\n<returncode>0</returncode>"],
    ["turnweigh_recall", "x", "Text."],
    ["turnweigh_recall", "x", "Text."],
    ["bash", "test", "Wall time: 0.1 seconds\nProcess exited with code 0\nOutput:"],
  ];
  for (const [tool, text, result] of steps) {
    builder.call({ id: null, model: null, at: null, usage: null, loggedCostUsd: null }, [
      { kind: "tool-call", tool, text },
    ]);
    builder.add([{ kind: "tool-result", tool, text: result }]);
  }
  const trace = { ...blankTrace("a", "request-log"), threads: [builder.thread] };
  expect(signsOf(trace, priceBook(listPricing()), [], 0)).toMatchObject({
    ...{ steps: 8, repeatedCalls: 1, toolErrors: 3 },
    ...{ recalls: 2, midTurn: true },
  });
});
