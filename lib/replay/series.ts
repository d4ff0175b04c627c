import { ratio } from "@/lib/stats/basics";

/** A chart has at most this many points for each strategy. */
export const MAX_POINTS = 500;

/** The sums over a run of neighbouring steps, for one strategy. */
export interface StepGroup {
  strategy: number;
  /** The last step of the run. */
  step: number;
  /** The mean prompt of the main threads, if any reached this far. */
  prompt: number | null;
  costUsd: number | null;
  needed: number;
  missed: number;
}

/** Each list has one entry for each strategy. Spend and quality (retention, in a replay) run from the first step to this one. */
export interface SeriesPoint {
  step: number;
  prompt: (number | null)[];
  spendUsd: (number | null)[];
  quality: (number | null)[];
}

/** `groups` come in order of step, then of strategy. */
export function toSeries(groups: readonly StepGroup[]): SeriesPoint[] {
  const points = new Map<number, SeriesPoint>();
  const running: { spendUsd: number | null; needed: number; missed: number }[] = [];
  for (const { strategy, step, prompt, costUsd, needed, missed } of groups) {
    const before = running[strategy] ?? { spendUsd: null, needed: 0, missed: 0 };
    const spendUsd = costUsd === null ? before.spendUsd : (before.spendUsd ?? 0) + costUsd;
    const now = { spendUsd, needed: before.needed + needed, missed: before.missed + missed };
    running[strategy] = now;
    const point = points.get(step) ?? { step, prompt: [], spendUsd: [], quality: [] };
    point.prompt[strategy] = prompt;
    point.spendUsd[strategy] = spendUsd;
    point.quality[strategy] = ratio(now.needed - now.missed, now.needed);
    points.set(step, point);
  }
  return [...points.values()];
}
