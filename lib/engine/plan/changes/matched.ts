import { groupBy } from "@/lib/engine/lists";
import { sumOf } from "@/lib/engine/stats/basics";
import { marginOfMean } from "@/lib/engine/stats/intervals";
import type { Unit } from "./adoption";

/** On each side. A few conversations make most of a bill, so fewer say nothing of its spread. */
export const LEAST_MATCHED = 10;
const LEAST_ALIKE = 3;

export interface Matched {
  /** What each trace would have cost at the price of a request in like work without the change. */
  expected: Map<string, number>;
  /** The 95% interval for the whole of that, as factors of it. */
  low: number;
  high: number;
}

const usdOf = (units: Unit[]) => sumOf(units, ({ usd }) => usd ?? 0);

/** A request costs more late in a conversation, so only those of about one length are alike. */
const lengthOf = ({ requests }: Unit) => Math.floor(Math.log2(requests));

/** From the closest match to the loosest. */
const LIKENESS: ((unit: Unit) => unknown[])[] = [
  (unit) => [unit.model, lengthOf(unit), unit.personId, unit.projectId],
  (unit) => [unit.model, lengthOf(unit), unit.personId],
  (unit) => [unit.model, lengthOf(unit)],
];

/** Half the 95% interval of a sum of independent errors. */
const marginOfSum = (errors: number[]) => marginOfMean(errors) * errors.length;

/** Compares traces under a change with like ones without it. Null if too few have a match. */
export function matchWork(changed: Unit[], plain: Unit[]): Matched | null {
  const pools = LIKENESS.map((keyOf) => ({ keyOf, groups: groupBy(plain, (unit) => JSON.stringify(keyOf(unit))) }));
  const matches = changed.flatMap((unit) => {
    const alike = pools
      .map(({ keyOf, groups }) => groups.get(JSON.stringify(keyOf(unit))) ?? [])
      .find(({ length }) => length >= LEAST_ALIKE);
    return alike ? { unit, alike } : [];
  });

  const expected = new Map<string, number>();
  const errors = new Map<string, number>();
  for (const [alike, own] of groupBy(matches, (match) => match.alike)) {
    const requests = sumOf(alike, (unit) => unit.requests);
    const rate = usdOf(alike) / requests;
    for (const { unit } of own) expected.set(unit.id, rate * unit.requests);
    // A group's own mean fits it too well, the more so the smaller it is.
    const weight = (sumOf(own, ({ unit }) => unit.requests) / requests) * (alike.length / (alike.length - 1));
    for (const { id, usd, requests } of alike)
      errors.set(id, (errors.get(id) ?? 0) + weight * ((usd ?? 0) - rate * requests));
  }
  const treated = matches.map(({ unit }) => unit);
  const [paid, otherwise] = [usdOf(treated), sumOf([...expected.values()], Number)];
  if (treated.length < LEAST_MATCHED || errors.size < LEAST_MATCHED || paid <= 0 || otherwise <= 0) return null;

  const ownErrors = treated.map(({ id, usd }) => (usd ?? 0) - (paid / otherwise) * (expected.get(id) ?? 0));
  // Costs are skewed, so the interval is for the logarithm of their ratio.
  const margin = Math.hypot(marginOfSum(ownErrors) / paid, marginOfSum([...errors.values()]) / otherwise);
  return { expected, low: Math.exp(-margin), high: Math.exp(margin) };
}
