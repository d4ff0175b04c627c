import type { Range } from "@/lib/engine/range";
import { sumOf } from "@/lib/engine/stats/basics";
import type { VariantChange } from "../schemas/test-result";
import { countOf, type Sides, within } from "./cells";
import { costChange, type Terms } from "./compare";

/** A control speaks for a period if it ran beside at least this share of the period's conversations. */
const COVERED = 0.9;

/** What a change in cost has saved, given what was spent after it. */
const savedOn = (spentUsd: number, change: number) => spentUsd / (1 + change) - spentUsd;

/** A cost that may have fallen to nothing puts no bound on the saving. */
function savedRange(spentUsd: number | null, change: Range | null): Range | null {
  if (spentUsd === null || !change || change.low <= -1) return null;
  return { low: savedOn(spentUsd, change.high), high: savedOn(spentUsd, change.low) };
}

function hasControl({ before, after }: Sides): boolean {
  const phases = new Set(before.map(({ phase }) => phase));
  return countOf(after.filter(({ phase }) => phases.has(phase))) >= COVERED * countOf(after);
}

/** The predicted saving beside the realised one, in the test and in everyday use. `overall` is from both. */
export function savingsOf(
  all: Sides,
  terms: Terms,
  { overall, predicted }: { overall: VariantChange["cost"]; predicted: Range | null },
  periods: readonly ("test" | "everyone")[],
): VariantChange["savings"] {
  return periods.map((period) => {
    const sides = within(all, (cell) => cell.period === period);
    const spentUsd = terms.measure === "cost" ? sumOf(sides.after, ({ cost }) => cost.sum) : null;
    const own = period === "test" || hasControl(sides) ? costChange(sides, terms).change : null;
    const restsOnEarlier = period === "everyone" && !own?.interval && (!own || Boolean(overall?.interval));
    const change = restsOnEarlier ? overall : own;
    return {
      period,
      conversations: countOf(sides.after),
      spentUsd,
      predicted: predicted && { change: predicted, savedUsd: savedRange(spentUsd, predicted) },
      realised: change && {
        basis: restsOnEarlier ? "earlier" : "control",
        change,
        savedUsd: spentUsd === null || change.mean <= -1 ? null : savedOn(spentUsd, change.mean),
        savedUsdInterval: savedRange(spentUsd, change.interval),
      },
    };
  });
}
