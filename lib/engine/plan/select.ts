import { ROUNDING } from "@/lib/engine/format";
import { groupBy } from "@/lib/engine/lists";
import type { Candidate } from "./candidates";
import { MIN_SAVING_SHARE } from "./floors";
import { CHOICES, type ChoiceName } from "./lever";
import type { Score } from "./scores";

/** A gentler value wins if it saves this much of what the best one does. */
export const AS_GOOD = 0.95;

/** Only the bold choice holds an item that saves under this share of the bill, and under this much of the largest. */
export const SMALL_SHARE = 0.02;
const DWARFED = 0.1;

export interface Rule {
  choice: ChoiceName;
  minRetention: number;
}

/** It is worth the trouble, and saves even if every re-read is paid for. */
export const pays = ({ worth, low }: Pick<Score, "worth" | "low">) => worth >= MIN_SAVING_SHARE && low > -ROUNDING;

const byWorth = (a: Score, b: Score) => b.worth - a.worth;

/** Of each group, the gentlest that is as good as its best. The group with the best comes first. */
function bestOfEach(scores: Score[]): Score[] {
  return [...groupBy(scores, ({ candidate }) => candidate.group).values()]
    .map((group) => {
      const best = Math.max(...group.map(({ worth }) => worth));
      return group.find(({ worth }) => worth >= AS_GOOD * best) as Score;
    })
    .sort(byWorth);
}

const losesAtMost = (allowed: number) => (score: Score) => score.lost !== null && score.lost <= allowed + ROUNDING;

/** The setting that saves most takes what it needs of the facts that may be lost, and the next has what is left. */
function withinBudget(scores: Score[], allowed: number): Score[] {
  const [best] = bestOfEach(scores.filter(losesAtMost(allowed)));
  if (!best) return [];
  const others = scores.filter(({ candidate }) => candidate.group !== best.candidate.group);
  return [best, ...withinBudget(others, allowed - (best.lost ?? 0))];
}

/** A family that writes text gets the benefit of the doubt if it needs it: a test will show what a model keeps. */
function worthTesting(scores: Score[], allowed: number): Score[] {
  const safe = bestOfEach(scores.filter((score) => pays(score) && losesAtMost(allowed)(score)));
  const others = scores.filter((score) => !safe.some(({ candidate }) => candidate.group === score.candidate.group));
  const isHopeful = (score: Score) =>
    score.candidate.factsUnknown
      ? score.worth >= MIN_SAVING_SHARE
      : pays(score) && losesAtMost(allowed + score.assumed)(score);
  return [...safe, ...bestOfEach(others.filter(isHopeful))];
}

/** The items of a choice, in their order. */
export function select(scores: Score[], { choice, minRetention }: Rule): Score[] {
  const isAllowed = ({ from = "cautious" }: Candidate) => CHOICES.indexOf(from) <= CHOICES.indexOf(choice);
  const usable = scores.filter((score) => !score.barred && isAllowed(score.candidate));
  const inTier = (tier: number) => usable.filter(({ candidate }) => candidate.tier === tier);
  const isHabit = ({ candidate }: Score) => Number(candidate.remedy === null);
  const headline = [
    ...bestOfEach(inTier(1).filter(pays)).sort((a, b) => isHabit(a) - isHabit(b)),
    ...withinBudget(inTier(2).filter(pays), 1 - minRetention),
  ];
  const least =
    choice === "bold" ? 0 : Math.min(SMALL_SHARE, DWARFED * Math.max(...headline.map(({ worth }) => worth)));
  return [
    ...headline.filter(({ worth }) => worth >= least),
    ...worthTesting(inTier(3), 1 - minRetention),
    ...bestOfEach(inTier(4).filter(pays)),
  ];
}
