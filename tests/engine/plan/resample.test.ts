import { expect, test } from "vitest";
import { sumOf } from "@/lib/engine/stats/basics";
import { extremeTenths, sampleByCost } from "@/lib/engine/stats/resample";
import { steps } from "../../traces";

test("a sample by cost holds the most expensive for certain, and its weights give the whole cost and count", () => {
  const costs = [5000, 3000, ...steps(1000, (n) => 1 + (n % 10))];
  const sample = sampleByCost(costs, (cost) => cost, 100);
  expect(sample).toHaveLength(100);
  expect(sample.slice(0, 2)).toEqual([5000, 3000].map((unit) => ({ unit, weight: 1 })));
  expect(sumOf(sample, ({ unit, weight }) => unit * weight)).toBeCloseTo(13_500);
  expect(sumOf(sample, ({ weight }) => weight) / 1002).toBeCloseTo(1, 1);
});

test("a sample is all of the units where they are few, and an even one where none has a cost", () => {
  expect(sampleByCost([3, 0], (cost) => cost, 2).map(({ weight }) => weight)).toEqual([1, 1]);
  expect(sampleByCost(steps(12), () => 0, 4).map(({ weight }) => weight)).toEqual([3, 3, 3, 3]);
});

test("the extreme tenths go by each unit's weighted score", () => {
  const [scores, weights] = [
    [4, 3, -1, -2, 0, 0, 0, 0, 0, 0],
    [1, 2, 1, 1, 1, 1, 1, 1, 1, 1],
  ];
  expect(extremeTenths(Float64Array.from(scores), Float64Array.from(weights))).toEqual([[1], [3]]);
});

test("an extreme tenth holds no more than its size of equal units, and none that scores nothing", () => {
  const tenthsOf = (scores) => extremeTenths(Float64Array.from(scores), new Float64Array(scores.length).fill(1));
  expect(tenthsOf([1, 1, 2, -1, -1, -1, ...steps(14, () => 0)])).toEqual([
    [0, 2],
    [4, 5],
  ]);
  expect(tenthsOf([1, ...steps(19, () => 0)])).toEqual([[0], []]);
  expect(tenthsOf([1])).toEqual([[], []]);
});
