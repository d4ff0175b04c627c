import { directionOf } from "@/lib/engine/range";
import { errorOf, levelsOf, pairsIn } from "@/lib/engine/stats/sequence";
import type { VariantChange } from "../schemas/test-result";
import type { Sides } from "./cells";
import { costStrata, outcomeStrata, type Terms } from "./compare";
import { DEFAULT_SAVING, pairsForCost, pairsForQuality, roundNeed } from "./needed";

type Progress = VariantChange["progress"];

/** Fewer pairs than this have seldom met the expensive conversations that make the spread. */
const PAIRS_FOR_SPREAD = 50;
/** A smaller predicted saving is none, and no test could be sized for it. */
const LEAST_SAVING = 0.01;

export interface Standing extends Pick<Progress, "finished" | "perDay"> {
  /** Of all variants. */
  scored: number;
  /** The chances that a new conversation has of the baseline and of this variant. */
  chances: [number, number];
  /** What is known of the spread apart from the test. */
  prior: { spread: number; from: Progress["spreadFrom"] };
  predictedSaving: number;
}

export function progressOf(
  groups: Sides[],
  terms: Terms,
  found: Pick<VariantChange, "cost" | "quality">,
  { finished, scored, perDay, chances: [before, after], prior, predictedSaving }: Standing,
): Progress {
  const [costs, outcomes] = [costStrata(groups, terms), outcomeStrata(groups)];
  const levels = pairsIn(costs) >= PAIRS_FOR_SPREAD ? levelsOf(costs) : null;
  const scale = levels && Math.hypot(levels.before, levels.after);
  const spread = scale ? (errorOf(costs, 1) * Math.sqrt(pairsIn(costs))) / scale : prior.spread;
  const deviation =
    pairsIn(outcomes) >= PAIRS_FOR_SPREAD ? errorOf(outcomes, 1) * Math.sqrt(pairsIn(outcomes) / 2) : 0.5;
  const saving = predictedSaving >= LEAST_SAVING ? predictedSaving : DEFAULT_SAVING;

  function need(pairsLeft: number, soFar: number, settled: boolean, pace: number | null) {
    if (before === 0 || after === 0) return null;
    const left = (Math.max(0, pairsLeft) * (before + after)) / (2 * before * after);
    const conversations = left > 0 ? roundNeed(soFar + left) : soFar;
    return { conversations, settled, daysLeft: pace ? (conversations - soFar) / pace : null };
  }

  const cost = need(
    pairsForCost(saving, spread, terms.comparisons) - pairsIn(costs),
    finished,
    directionOf(found.cost?.interval) !== "unclear",
    perDay,
  );
  const quality = need(
    pairsForQuality(terms.acceptedLoss, deviation, terms.comparisons) - pairsIn(outcomes),
    scored,
    found.quality !== null && found.quality.finding !== "not-enough-evidence",
    perDay && finished && (perDay * scored) / finished,
  );
  const spreadFrom = scale ? "test" : prior.from;
  return { finished, perDay, saving, spreadFrom, cost, quality: quality && { ...quality, scored } };
}
