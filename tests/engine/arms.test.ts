import { expect, test } from "vitest";
import { listPricing, priceBook } from "@/lib/engine/billing/price-book";
import { measureTrace } from "@/lib/reports/arms/measure";
import { replayUnder } from "@/lib/reports/arms/predict";
import { toFigures } from "@/lib/reports/arms/report";
import { agrees } from "@/lib/reports/arms/verdict";
import { inWords } from "@/lib/reports/arms/words";
import { armTrace, tasks } from "../arm-traces";
import { buildTrace, replayResult, steps } from "../traces";

const prices = priceBook(listPricing());
const near = (value, digits = 6) => expect.closeTo(value, digits);
const [ONE, TWO, FOUR] = [0.020625, 0.027405, 0.041865];

function compare(sets, spec?) {
  const trialOf = (trace, specs) => ({
    ...measureTrace(trace, prices),
    ...{ traceId: trace.sessionId, taskId: trace.taskId, outcome: trace.outcome, unfinished: "ended" in trace.tags },
    replays: replayUnder(trace, specs, prices),
  });
  const trials = sets.map((traces, index) => traces.map((trace) => trialOf(trace, index === 0 && spec ? [spec] : [])));
  const named = sets.map((_, index) => ({ name: "ABC"[index], tags: [], spec: index > 0 ? spec : undefined }));
  return inWords(toFigures(named, trials));
}

const arm = (name, outcomes, options = {}) =>
  tasks(outcomes.length).map((task, n) => armTrace(name, task, { ...options, outcome: outcomes[n] }));
const all = (count, outcome) => Array(count).fill(outcome);
const kinds = ({ warnings }) => warnings.map(({ kind }) => kind);

test("paired sets give wins, losses, a t interval, spend and the tasks that got worse", () => {
  const report = compare([
    arm("a", [1, 1, 1, 1, 1, 1, 0, 0, 0, 0], { calls: 4 }),
    arm("b", [0, 0, 0, 1, 1, 1, 1, 0, 0, 0]).reverse(),
  ]);
  const [a, b] = report.sets;
  expect(a).toMatchObject({ costUsd: near(10 * FOUR), costPerSolvedUsd: near((10 * FOUR) / 6) });
  expect(a.accuracy).toEqual({ mean: 0.6, low: near(0.3127, 3), high: near(0.8318, 3) });
  // Three differences of -1 and one of +1: a variance of 0.4, and 2.262 × √0.04 = 0.452 to each side of -0.2.
  expect(b.change.accuracy).toMatchObject({
    mean: -0.2,
    low: near(-0.652, 2),
    high: near(0.252, 2),
    wins: 1,
    losses: 3,
  });
  expect(b.change).toMatchObject({ cost: { mean: near(TWO / FOUR - 1) }, steps: { mean: -0.5 } });
  expect(b).toMatchObject({ latencyMs: { median: 1500, p95: 2000 }, perTask: { waitMs: 3000, tokens: 11_400 } });
  expect(b.worse.map(({ taskId, after }) => [taskId, after.traceId])).toEqual(
    tasks(3).map((task) => [task, `b-${task}-0`]),
  );
  expect(report.series[1]).toEqual({
    step: 1,
    prompt: [6100, 6100],
    spendUsd: [near(TWO), near(TWO)],
    quality: [0, 0.4],
  });
  expect(report.series[3]).toEqual({
    step: 3,
    prompt: [8100, null],
    spendUsd: [near(FOUR), near(TWO)],
    quality: [0.6, 0.4],
  });
  expect(report.verdict.headline).toBe("B costs 35% less, and its effect on accuracy is not settled");
  expect(report.warnings).toEqual([]);
});

test("the trials of a task are averaged, so that repeating one adds no weight", () => {
  const trials = [1, 0, 0, 0].map((outcome, trial) => armTrace("b", "task-1", { outcome, trial, calls: 1 }));
  const [, b] = compare([arm("a", [1, 0]), [...trials, armTrace("b", "task-2", { outcome: 1 })]]).sets;
  expect(b).toMatchObject({
    tasks: 2,
    traces: 5,
    accuracy: { mean: 0.625 },
    perTask: { costUsd: near((ONE + TWO) / 2) },
  });
  expect(b.costPerSolvedUsd).toBeCloseTo((4 * ONE + TWO) / 2, 9);
  expect(b.change.accuracy).toMatchObject({ mean: 0.125, tasks: 2, wins: 1, losses: 1 });
  expect(b.worse).toMatchObject([{ after: { score: 0.25, trials: 4, traceId: "b-task-1-1" } }]);
});

test("sets without task ids get Newcombe's interval, and no wins or losses", () => {
  // The example in Newcombe's 1998 paper: 56 of 70 against 48 of 80 gives 0.0524 to 0.3339.
  const options = { hasId: false, calls: 1 };
  const report = compare([
    arm("a", [...all(48, 1), ...all(32, 0)], options),
    arm("b", [...all(56, 1), ...all(14, 0)], options),
  ]);
  expect(report.sets[1].change.accuracy).toMatchObject({ low: near(0.0524, 3), high: near(0.3339, 3), wins: null });
  expect(kinds(report)).toEqual(["tasks"]);
});

test("a writer's calls are in the spend, and not in the steps, the latency or the models", () => {
  const trace = armTrace("b", "task-1", { outcome: 1 });
  const [writer] = armTrace("writer", "task-1", { calls: 1, model: "claude-haiku-4-5" }).threads;
  trace.threads.push({ ...writer, role: "compactor" });
  const report = compare([arm("a", [1]), [trace]]);
  // 5,100 tokens at $1.25 and 100 at $5.
  expect(report.sets[1]).toMatchObject({ writerCalls: 1, writerUsd: near(0.006875), costUsd: near(TWO + 0.006875) });
  expect(report.sets[1]).toMatchObject({ perTask: { steps: 2, waitMs: 4000 }, latencyMs: { median: 1500 } });
  expect(report.series.at(-1).spendUsd[1]).toBeCloseTo(TWO + 0.006875, 9);
  expect(kinds(report)).toEqual(["small"]);
});

test("reasoning is the provider's count or the text's, and unknown where it is sealed", () => {
  const thinking = (options) =>
    buildTrace(
      steps(2, (n) => ({ reasoning: 200 * (n + 1) })),
      options,
    );
  expect(measureTrace(thinking({ sealed: false }), prices)).toMatchObject({ reasoningTokens: 600, replies: 2 });
  const sealed = thinking({ sealed: true });
  sealed.threads[0].calls[0].usage.reasoning = 150;
  expect(measureTrace(sealed, prices)).toMatchObject({ reasoningTokens: 150, replies: 1, waitMs: null });
});

test.each([
  ["switch", "B costs 25% less and is about as accurate", all(60, 1), 1],
  ["not-enough-evidence", "B shows no clear change in cost and is about as accurate", all(60, 1), 2],
  ["keep", "Keep A: B costs 53% more, and its accuracy is unknown", all(60, null), 4],
  ["keep", "Keep A: B costs 25% less and is less accurate", [...all(40, 1), ...all(20, 0)], 1],
  ["not-enough-evidence", "Too few tasks to judge B", all(9, 0), 1],
])("the verdict is %s where %s", (finding, headline, outcomes, calls) => {
  expect(compare([arm("a", all(60, 1)), arm("b", outcomes, { calls })]).verdict).toMatchObject({ finding, headline });
});

test("of several sets, the verdict passes over a cheaper one that is less accurate", () => {
  const sets = [arm("a", all(60, 1), { calls: 4 }), arm("b", all(60, 0), { calls: 1 }), arm("c", all(60, 1))];
  expect(compare(sets).verdict).toMatchObject({ set: 2, finding: "switch" });
});

test.each([
  [["overlap"], [...arm("a", all(10, 1))]],
  [["models"], arm("b", all(10, 1), { model: "claude-haiku-4-5" })],
  [["tasks"], arm("b", all(12, 1))],
  [["outcomes", "small"], arm("b", [null, ...all(9, 1)])],
  [["models", "unpriced"], arm("b", all(10, 1), { model: "our-own" })],
  [["estimated"], arm("b", all(10, 1), { usage: false })],
])("it warns of %s", (expected, other) => {
  expect(kinds(compare([arm("a", all(10, 1)), other]))).toEqual(expected);
});

test("a log without usage has estimated tokens, and unknown cache reads and reasoning", () => {
  const [set] = compare([arm("a", [1], { usage: false }), arm("b", [1])]).sets;
  expect(set).toMatchObject({ estimatedCalls: 2, cacheRead: null, reasoningPerReply: null });
  expect(set.input).toBeGreaterThan(10_000);
});

test("one unpriced trace makes a set's cost unknown, and tokens stand in", () => {
  const other = arm("b", all(10, 1), { calls: 1 }).with(0, armTrace("b", "task-1", { calls: 1, model: "our-own" }));
  const { sets, verdict } = compare([arm("a", all(10, 1)), other]);
  expect(sets[1]).toMatchObject({ costUsd: null, costPerSolvedUsd: null, change: { cost: null } });
  expect(verdict.headline).toContain("uses 54% fewer tokens");
});

test("the prediction is the replay of the baseline's traces of the shared tasks", () => {
  const spec = "window:steps=1";
  const baseline = [...arm("a", all(3, 1), { calls: 4 }), armTrace("a", "other", { calls: 30 })];
  const { change } = compare([baseline, arm("b", all(3, 1), { calls: 1 })], spec).sets[1];
  const predicted = near(replayResult(baseline[0], spec).costUsd / FOUR - 1);
  expect(change).toMatchObject({
    prediction: { low: predicted, high: predicted },
    cost: { mean: near(ONE / FOUR - 1) },
  });
  expect(agrees(change)).toBe(false);
});

test("traces that were cut short are not cheap: they leave the mean, or withhold the change", () => {
  const cut = (traces) => traces.map((trace) => ({ ...trace, tags: { ended: "over-cap" } }));
  const [whole, short] = [4, 1].map((calls) => arm(`calls-${calls}`, all(12, null), { calls }));
  const allCut = compare([whole, cut(short)]);
  expect(allCut.sets[1].change).toMatchObject({ cost: null, tokens: null, withheld: true });
  expect(allCut.verdict.headline).toMatch(/^B has too many unfinished traces to judge its cost/);

  const { sets } = compare([whole, [...arm("b", all(11, null), { calls: 4 }), ...cut(short.slice(11))]]);
  expect(sets[1]).toMatchObject({ unfinishedTraces: 1, perTask: { costUsd: near(FOUR) } });
  expect(sets[1].change.cost.mean).toEqual(near(0));
});
