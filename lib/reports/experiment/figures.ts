import { directionOf, type Range } from "@/lib/engine/range";
import { ratio, relativeChange, sumFields, sumOf } from "@/lib/engine/stats/basics";
import { addMoments, type Moments } from "@/lib/engine/stats/sequence";
import { BASELINE_SPEC, parseSpec, withRecall } from "@/lib/engine/strategies/spec";
import { decide } from "@/lib/engine/verdict";
import { byCase } from "../arms/verdict";
import { SIGNS, type TestFigures, type VariantResult } from "../schemas/test-result";
import { type Cell, countOf, groupsOf, isFinished, type Sides } from "./cells";
import { costChange, qualityChange, signChange, signIn, type Terms } from "./compare";
import { progressOf, type Standing } from "./progress";
import { savingsOf } from "./savings";
import type { Replays } from "./signs";

export interface Test extends Pick<Standing, "perDay" | "prior"> {
  /** With the chance that a new conversation has of each. */
  arms: { name: string; spec: string; chance: number }[];
  baseline: number;
  /** The arm that everyone was last given, and whether they have it now. */
  rollout: { arm: number; isOn: boolean } | null;
  acceptedLoss: number;
  /** What the plan predicted of one strategy. `saving` is its best estimate. */
  plan: { spec: string; change: Range; saving: number; factsKept: number | null } | null;
  cells: Cell[];
  /** Of some of the baseline's conversations. */
  replays: Replays[];
}

const meanOf = (parts: Moments[]) => ratio(addMoments(parts).sum, addMoments(parts).count);

function predictionOf({ plan, replays }: Test, spec: string): VariantResult["predicted"] {
  const pairs = replays.flatMap(({ [BASELINE_SPEC]: from, [withRecall(spec)]: to }) =>
    from && to ? { from, to } : [],
  );
  const isPriced = pairs.every(({ from, to }) => from.costUsd !== null && to.costUsd !== null);
  const recorded = sumOf(pairs, ({ from }) => (isPriced ? (from.costUsd ?? 0) : from.tokens));
  const ends = (isPriced ? (["costUsd", "costWithRefetchUsd"] as const) : (["tokens"] as const)).flatMap(
    (key) =>
      relativeChange(
        recorded,
        sumOf(pairs, ({ to }) => to[key] ?? 0),
      ) ?? [],
  );
  const replayed = pairs.map(({ to }) => to);
  const { needed, missed, missSteps, calls } = sumFields(replayed, "needed", "missed", "missSteps", "calls");
  const kept = { factsKept: ratio(needed - missed, needed), rereadShare: ratio(missSteps, calls) };
  if (plan?.spec === spec) return { from: "plan", change: plan.change, ...kept, factsKept: plan.factsKept };
  return ends.length === 0
    ? null
    : { from: "replay", change: { low: Math.min(...ends), high: Math.max(...ends) }, ...kept };
}

function totalsOf(cells: Cell[], spec: string, groups: Sides[]) {
  const finished = cells.filter(isFinished);
  const inState = (state: Cell["state"]) => countOf(cells.filter((cell) => cell.state === state));
  const all = sumFields(cells, "fellBack", "unpriced", "signed", "steps", "recalls", "recallSteps", "recallUsd");
  const signs = SIGNS.map((sign) => {
    const mean = meanOf(cells.flatMap((cell) => signIn(sign)(cell) ?? []));
    return [sign, { mean, change: signChange(groups, sign) }];
  });
  const recalls = {
    count: all.recalls,
    costUsd: cells.some(({ unpricedRecalls }) => unpricedRecalls > 0) ? null : all.recallUsd,
    shareOfSteps: ratio(all.recallSteps, all.steps),
  };
  return {
    ...{ conversations: countOf(cells), running: inState("running"), cutShort: inState("cutShort") },
    fellBack: all.fellBack,
    scored: sumOf(cells, ({ outcome }) => outcome.count),
    costUsd: all.unpriced > 0 ? null : meanOf(finished.map(({ cost }) => cost)),
    tokens: meanOf(finished.map(({ tokens }) => tokens)),
    accuracy: meanOf(cells.map(({ outcome }) => outcome)),
    signs: Object.fromEntries(signs) as VariantResult["signs"],
    recalls: all.signed > 0 && parseSpec(withRecall(spec)).traits.recalls ? recalls : null,
  };
}

export function testFigures(test: Test): TestFigures {
  const { arms, baseline, rollout, acceptedLoss, cells, perDay, prior } = test;
  const priced = cells.every(({ unpriced }) => unpriced === 0);
  const terms: Terms = { measure: priced ? "cost" : "tokens", comparisons: Math.max(1, arms.length - 1), acceptedLoss };
  const standing = {
    ...{ perDay, prior },
    finished: countOf(cells.filter(isFinished)),
    scored: sumOf(cells, ({ outcome }) => outcome.count),
  };
  const cellsOf = (arm: number) => cells.filter((cell) => cell.arm === arm);

  const variants = arms.map(({ name, spec, chance }, arm) => {
    const sides = { before: cellsOf(baseline), after: cellsOf(arm) };
    const groups = arm === baseline ? [] : groupsOf(sides);
    const own = { name, spec, arm, ...totalsOf(sides.after, spec, groups) };
    if (arm === baseline) return { ...own, predicted: null, change: null };

    const predicted = predictionOf(test, spec);
    const { change: cost, withheld } = costChange(sides, terms);
    const quality = qualityChange(groups, terms);
    const now = rollout?.isOn && rollout.arm === arm ? "everyone" : chance > 0 && "test";
    const periods = (["test", "everyone"] as const).filter(
      (period) => period === now || sides.after.some((cell) => cell.period === period),
    );
    const change = {
      ...{ finding: decide(directionOf(cost?.interval), quality?.finding), cost, withheld, quality },
      paired: groups.some(({ paired }) => paired),
      savings: savingsOf(sides, terms, { overall: cost, predicted: predicted?.change ?? null }, periods),
      progress: progressOf(
        groups,
        terms,
        { cost, quality },
        {
          ...standing,
          chances: [arms[baseline]?.chance ?? 0, chance],
          predictedSaving:
            test.plan?.spec === spec
              ? test.plan.saving
              : predicted
                ? -(predicted.change.low + predicted.change.high) / 2
                : 0,
        },
      ),
    };
    return { ...own, predicted, change };
  });

  const ordered = variants.toSorted((a, b) => Number(b.arm === baseline) - Number(a.arm === baseline));
  const [best] = ordered
    .flatMap(({ arm, change }, index) => (change ? { index, arm, ...change, spend: change.cost?.mean } : []))
    .sort((a, b) => Number(b.arm === rollout?.arm) - Number(a.arm === rollout?.arm) || byCase(a, b));
  return { acceptedLoss, priced, variants: ordered, lead: best?.index ?? 0 };
}
