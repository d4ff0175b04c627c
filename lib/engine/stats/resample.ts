import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { sum } from "./basics";

/** How many times each unit counts. */
export type Weights = Float64Array;

export function weightedSum(values: Float64Array, weights: Weights): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += (values[index] as number) * (weights[index] as number);
  return total;
}

/** Bootstrap samples of whole units, as weights. The seed is fixed, so the same units always give the same ones. */
export function resamples(weights: Weights, count: number): Weights[] {
  const random = xoroshiro128plus(1);
  const { length } = weights;
  return Array.from({ length: count }, () => {
    const draws = new Float64Array(length);
    for (let draw = 0; draw < length; draw++) (draws[uniformInt(random, 0, length - 1)] as number)++;
    for (let index = 0; index < length; index++) (draws[index] as number) *= weights[index] as number;
    return draws;
  });
}

/** The units that count at all, in order. */
export function unitsIn(weights: Weights): number[] {
  const units: number[] = [];
  for (let unit = 0; unit < weights.length; unit++) if (weights[unit] !== 0) units.push(unit);
  return units;
}

/** The tenths of the units that most raise, and most lower, the sum of their scores. Each is in order. */
export function extremeTenths(scores: Float64Array, weights: Weights): number[][] {
  const { length } = weights;
  const size = Math.min(Math.ceil(length / 10), length - 1);
  const weighted = scores.map((score, unit) => score * (weights[unit] as number));
  const ranked = weighted.toSorted();
  return [1, -1].map((sign) => {
    const least = size === 0 ? Infinity : Math.max(0, sign * (ranked[sign > 0 ? length - size : size - 1] as number));
    const [above, level]: [number[], number[]] = [[], []];
    for (let unit = 0; unit < length; unit++) {
      const score = sign * (weighted[unit] as number);
      if (score > least) above.push(unit);
      else if (score === least && score > 0) level.push(unit);
    }
    if (sign < 0) level.reverse();
    return [...above, ...level.slice(0, size - above.length)].sort((a, b) => a - b);
  });
}

/** So that a unit without a known cost can still be drawn. */
const LEAST_SHARE_OF_MEAN = 0.05;

/**
 * At most `size` units, each drawn with a chance in proportion to its cost and weighed by the inverse of that chance,
 * so that weighted sums estimate those of all the units. The most expensive are always in.
 */
export function sampleByCost<Unit>(
  units: readonly Unit[],
  costOf: (unit: Unit) => number,
  size: number,
): { unit: Unit; weight: number }[] {
  if (units.length <= size) return units.map((unit) => ({ unit, weight: 1 }));
  const least = (LEAST_SHARE_OF_MEAN * sum(units.map(costOf))) / units.length || 1;
  const ranked = units.map((unit) => ({ unit, cost: Math.max(least, costOf(unit)) })).sort((a, b) => b.cost - a.cost);
  const sample: { unit: Unit; weight: number }[] = [];
  let rest = sum(ranked.map(({ cost }) => cost));
  for (const { unit, cost } of ranked) {
    if (cost * (size - sample.length) < rest) break;
    sample.push({ unit, weight: 1 });
    rest -= cost;
  }
  const stride = rest / (size - sample.length);
  let ahead = stride * uniformFloat64(xoroshiro128plus(1));
  for (const { unit, cost } of ranked.slice(sample.length)) {
    ahead -= cost;
    if (ahead >= 0 || sample.length === size) continue;
    sample.push({ unit, weight: stride / cost });
    ahead += stride;
  }
  return sample;
}
