import type { TestFigures } from "../schemas/test-result";
import type { ArmFigures } from "./report";

/** A gateway test is read again and again, so its own changes take the place of those that suit one look. */
export function withTest(figures: ArmFigures, test: TestFigures): ArmFigures {
  const sets = figures.sets.map((set) => {
    const variant = test.variants.find(({ name }) => name === set.name);
    if (!set.change || !variant?.change) return set;
    const { cost, quality, withheld } = variant.change;
    const once = (change: typeof cost) => change && { ...change, interval: null };
    const { accuracy, tokens, steps } = set.change;
    const change = {
      ...set.change,
      withheld: withheld ? (true as const) : undefined,
      cost: test.priced ? cost : null,
      tokens: test.priced ? once(tokens) : cost,
      steps: once(steps),
      accuracy: quality && { tasks: variant.scored, wins: null, losses: null, ...accuracy, ...quality },
    };
    return { ...set, change };
  });
  return { ...figures, sets, test };
}

export function renamed(test: TestFigures, alias: (name: string) => string): TestFigures {
  return { ...test, variants: test.variants.map((variant) => ({ ...variant, name: alias(variant.name) })) };
}
