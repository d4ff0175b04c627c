import { entryOf, groupBy } from "@/lib/engine/lists";
import { extremeTenths } from "@/lib/engine/stats/resample";
import { BASELINE_SPEC } from "@/lib/engine/strategies/spec";
import type { Candidate, Field } from "./candidates";
import { MIN_SAVING_SHARE } from "./floors";
import { type Score, toScores, totalsOf, totalsWithout, worthOf } from "./scores";
import { AS_GOOD, type Rule, SMALL_SHARE, select } from "./select";
import type { PlanItem } from "./shape";

/** Another pick is a tie if it is made in this share of the resamples. */
const OFTEN = 0.2;

const NO_CHANGE = { id: "no-change", title: "Leave it as it is.", spec: BASELINE_SPEC };

type Pick = Candidate | undefined;

const commonestFirst = (picks: Pick[]) =>
  [...groupBy(picks, (pick) => pick)].sort(([, a], [, b]) => b.length - a.length);

/**
 * The selection, down to an item's tier, once a tenth of the traces is left out. Each test that it makes is of a sum
 * over traces, so the tenths that most move those sums are the ones that could change the item.
 */
export function withoutATenth(field: Field, item: Candidate, rule: Rule): Score[][] {
  const rivals = field.candidates.filter(({ tier }) => tier <= Math.max(2, item.tier));
  const worthIn = (candidate: Candidate) =>
    candidate.saved.low.map((low, index) => worthOf(candidate, low, candidate.saved.high[index] as number));
  const minus = (a: Float64Array, times: number, b: Float64Array) =>
    a.map((value, index) => value - times * (b[index] as number));
  const leading = worthIn(item);
  const sums = rivals.flatMap((rival) => {
    const worth = worthIn(rival);
    return [
      minus(worth, MIN_SAVING_SHARE, field.cost),
      minus(worth, SMALL_SHARE, field.cost),
      minus(worth, AS_GOOD, leading),
      minus(leading, AS_GOOD, worth),
      minus(rival.missed, 1 - rule.minRetention, field.needed),
      rival.saved.low,
      rival.barred,
    ];
  });
  const { weights } = field;
  const whole = totalsOf(field, rivals, weights);
  const without = (tenth: number[]) => totalsWithout(whole, totalsOf(field, rivals, weights, tenth));
  // Most sums are moved by the same few traces.
  const selections = new Map<string, Score[]>();
  return sums
    .flatMap((scores) => extremeTenths(scores, weights))
    .map((tenth) => entryOf(selections, tenth.join(), () => select(toScores(rivals, without(tenth)), rule)));
}

export const pickOf = (selection: Score[], { group }: Candidate) =>
  selection.find(({ candidate }) => candidate.group === group);

/** `certain` are picks that count however seldom they are made. */
export function tiesOf(chosen: Candidate, scores: Score[], selections: Score[][], certain: Pick[]): PlanItem["ties"] {
  const often = commonestFirst(selections.map((selection) => pickOf(selection, chosen)?.candidate)).filter(
    ([, times]) => times.length >= OFTEN * selections.length,
  );
  // One that loses money on all the traces is no alternative. It shows only that the item may not be worth making.
  const saves = (pick: Pick) => scores.some(({ candidate, worth }) => candidate === pick && worth > 0);
  const picks = new Set([...often, ...commonestFirst(certain)].map(([pick]) => (saves(pick) ? pick : undefined)));
  picks.delete(chosen);
  return Array.from(picks, (pick) => (pick ? { id: pick.id, title: pick.title, spec: pick.spec } : NO_CHANGE));
}
