import { withoutRounding } from "@/lib/engine/format";
import type { Range } from "@/lib/engine/range";
import { mean, quantile, ratio, sum } from "@/lib/engine/stats/basics";
import { type Weights, weightedSum } from "@/lib/engine/stats/resample";
import type { Amounts, Field } from "./candidates";
import { ENOUGH_TRACES, LEAST_DAYS } from "./floors";
import type { Score } from "./scores";
import type { Saving, Spread } from "./shape";
import { pickOf } from "./ties";

export const DAYS_PER_MONTH = 365.25 / 12;

/** One agent's traces, with the whole selection made again in each resample of them. */
export interface Trial {
  field: Field;
  scores: Score[];
  picked: Score[];
  draws: { weights: Weights; scores: Score[]; selection: Score[] }[];
  /** Null where most of the cost has no price. */
  baselineUsd: number | null;
  days: number | null;
}

/** A saving as a share of the cost, on the traces and in each resample. */
export interface Sampled {
  mid: number;
  usd: number;
  whole: Range;
  draws: Range[];
}

export function shareIn({ cost }: Field, { low, high }: Amounts, weights: Weights): Range {
  const whole = weightedSum(cost, weights);
  const ends = [low, high].map((amounts) => ratio(weightedSum(amounts, weights), whole) ?? 0);
  return { low: withoutRounding(Math.min(...ends)), high: withoutRounding(Math.max(...ends)) };
}

/** The agent's own settings share the facts that may be lost, so one can take another's place. */
function inPlaceOf(chosen: Score, picked: Score[]): (selection: Score[]) => Score | undefined {
  const ownSettings = (selection: Score[]) => selection.filter(({ candidate }) => candidate.tier === 2);
  const rank = ownSettings(picked).indexOf(chosen);
  return (selection) => (rank < 0 ? pickOf(selection, chosen.candidate) : ownSettings(selection)[rank]);
}

/**
 * A resample gives both what the item saves there and what its own pick would. The best of many settings also looks
 * better on the traces that it was picked on than on others, and the low end gives that up.
 */
export function sampledSaving({ field, scores, picked, draws }: Trial, chosen: Score, amounts: Amounts): Sampled {
  const pickIn = inPlaceOf(chosen, picked);
  const { candidate } = chosen;
  const whole = shareIn(field, amounts, field.weights);
  // A ceiling is what these traces paid, which its evidence quotes, so it has no interval.
  if (candidate.atMost) return { mid: 0, usd: 0, whole, draws: draws.map(() => whole) };
  const mid = (whole.low + whole.high) / 2;
  const scale = Math.min(1, mid / chosen.worth);
  const among = (all: Score[], { candidate }: Score) => all[field.candidates.indexOf(candidate)] as Score;
  const flattery = draws.flatMap(({ scores: drawn, selection }) => {
    const pick = pickIn(selection);
    const luckOf = (score: Score) => among(drawn, score).worth - among(scores, score).worth;
    return pick ? luckOf(pick) - luckOf(chosen) : [];
  });
  const optimism = Math.max(0, mean(flattery) ?? 0);
  return {
    ...{ mid, whole, usd: weightedSum(amounts.usd, field.weights) },
    draws: draws.map(({ weights, scores: drawn, selection }) => {
      const { low, high } = shareIn(field, amounts, weights);
      const [own, pick] = [among(drawn, chosen), pickIn(selection) ?? { low: 0, high: 0 }];
      return {
        // Another pick, or none, can take a saving away, but makes no loss.
        low: Math.max(Math.min(0, low), low + scale * (Math.min(0, pick.low - own.low) - optimism)),
        high: high + scale * Math.max(0, pick.high - own.high),
      };
    }),
  };
}

const sumRanges = (ranges: Range[]) => ({
  low: sum(ranges.map(({ low }) => low)),
  high: sum(ranges.map(({ high }) => high)),
});

export function sumSampled({ draws }: Trial, parts: Sampled[]): Sampled {
  return {
    mid: sum(parts.map(({ mid }) => mid)),
    usd: sum(parts.map(({ usd }) => usd)),
    whole: sumRanges(parts.map(({ whole }) => whole)),
    draws: draws.map((_, draw) => sumRanges(parts.map((part) => part.draws[draw] as Range))),
  };
}

const eachEnd = (make: (end: keyof Spread) => number): Spread => ({
  low: withoutRounding(make("low")),
  mid: withoutRounding(make("mid")),
  high: withoutRounding(make("high")),
});

/** What it saves is then unknown in dollars, and not zero. */
const savesOnlyUnpriced = (share: Spread, usd: number) => share.mid > 0 && withoutRounding(usd) <= 0;

export function toSaving({ field, baselineUsd, days }: Trial, { mid, usd, whole, draws }: Sampled): Saving {
  const endOf = (end: keyof Range, share: number) =>
    quantile(
      draws.map((draw) => draw[end]),
      share,
    ) ?? whole[end];
  const ends = {
    low: Math.min(whole.low, endOf("low", 0.025), field.traces.length < ENOUGH_TRACES ? 0 : 1),
    mid,
    high: Math.min(1, Math.max(whole.high, endOf("high", 0.975))),
  };
  const share = eachEnd((end) => ends[end]);
  // Dollars cover only the calls that have a price, which may save more or less than the rest.
  const usdPerShare =
    baselineUsd === null || savesOnlyUnpriced(share, usd) ? null : Math.max(0, ratio(usd, share.mid) ?? baselineUsd);
  const dollars = usdPerShare === null ? null : eachEnd((end) => share[end] * usdPerShare);
  const months = days !== null && days >= LEAST_DAYS ? days / DAYS_PER_MONTH : null;
  return { share, usd: dollars, monthlyUsd: dollars && months ? eachEnd((end) => dollars[end] / months) : null };
}

/** Several agents' savings, each with its part of their cost. The dollars are those of the agents that have any. */
export function sumSavings(parts: { saving: Saving; costShare: number }[], isPriced: boolean): Saving {
  const savings = parts.map(({ saving }) => saving);
  const total = (key: "usd" | "monthlyUsd") => eachEnd((end) => sum(savings.map((saving) => saving[key]?.[end] ?? 0)));
  const hasMonth =
    savings.some(({ monthlyUsd }) => monthlyUsd) && savings.every(({ usd, monthlyUsd }) => monthlyUsd || !usd?.mid);
  const share = eachEnd((end) => sum(parts.map(({ saving, costShare }) => saving.share[end] * costShare)));
  const usd = isPriced && !savesOnlyUnpriced(share, total("usd").mid) ? total("usd") : null;
  return { share, usd, monthlyUsd: usd && hasMonth ? total("monthlyUsd") : null };
}
