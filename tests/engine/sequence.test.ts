import { expect, test } from "vitest";
import { addMoments, boundary, changeSequence, differenceSequence, momentsOf } from "@/lib/engine/stats/sequence";
import { conversationsNeeded } from "@/lib/reports/experiment/needed";
import { bootstrapFindsChange, sequenceExcludes, shareOfVerdicts } from "../looks";

/** A heavy tail: the most expensive costs 100 times the cheapest, and the standard deviation is 2.25 times the mean. */
const COSTS = Array.from({ length: 100 }, (_, rank) => 100 / (rank + 1));
const SPREAD = 2.253;
const of = (values: number[]) => addMoments(values.map(momentsOf));

test("the boundary is Robbins's: at 12 pairs, the root of 2 ln(2 / 0.025²)", () => {
  expect(boundary(12, 1)).toBeCloseTo(4.0177, 4);
  expect(boundary(12, 2)).toBeCloseTo(4.3491, 4);
});

test.each([0.5, 0.1])(
  "with a look after every conversation and a control of %f, false verdicts stay rare",
  (control) => {
    const looks = { before: COSTS, control, conversations: 400, runs: 200 };
    expect(shareOfVerdicts({ ...looks, judge: sequenceExcludes(0) })).toBeLessThanOrEqual(0.025);
  },
);

test("the interval for a single look fails the same check", () => {
  const looks = { before: COSTS, conversations: 120, runs: 60 };
  expect(shareOfVerdicts({ ...looks, judge: bootstrapFindsChange })).toBeGreaterThan(0.05);
});

test("a loss of just over the accepted one is seldom ruled out, even where nearly every task is solved", () => {
  const solving = (percent: number) => Array.from({ length: 100 }, (_, n) => Number(n < percent));
  const judge = (stratum) => differenceSequence([stratum]).low >= -0.05;
  const looks = { before: solving(100), conversations: 600, runs: 100, judge };
  expect(shareOfVerdicts({ ...looks, after: solving(94) })).toBeLessThanOrEqual(0.025);
  expect(shareOfVerdicts(looks)).toBe(1);
});

test("the conversations that a test is said to need find its saving four times in five, and a third of them do not", () => {
  const { cost, advice } = conversationsNeeded({ saving: 0.5, acceptedLoss: 0.05, variants: 2, spread: SPREAD });
  const looks = { before: COSTS, after: COSTS.map((usd) => usd / 2), runs: 60, judge: sequenceExcludes(0) };
  expect(shareOfVerdicts({ ...looks, conversations: cost })).toBeGreaterThanOrEqual(0.8);
  expect(shareOfVerdicts({ ...looks, conversations: cost / 3 })).toBeLessThan(0.6);
  expect(advice).toMatch(/^Thousands are needed/);
});

test("a stage in which all work cost more, and most of it had the variant, shows no rise", () => {
  const stage = (usd: number, control: number, rest: number) => ({
    before: of(Array(control).fill(usd)),
    after: of(Array(rest).fill(usd * 0.8)),
  });
  const { mean, interval } = changeSequence([stage(1, 50, 50), stage(10, 20, 180)]);
  expect(mean).toBeCloseTo(-0.2, 10);
  expect(interval.high).toBeLessThan(0);
});
