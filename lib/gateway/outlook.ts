import type { CapMode } from "@/lib/engine/models/cap";

export const CAP_LEVELS = ["fine", "near", "reached"] as const;

const DAY_MS = 86_400_000;
/** The rate of spending is that of this long, or of the time since the first call in it. */
export const RATE_WINDOW_MS = 7 * DAY_MS;
/** A first burst says little about a day. */
const LEAST_WINDOW_MS = 3_600_000;
const NEAR = { share: 0.8, shareIfSoon: 0.5, soonMs: 3 * DAY_MS };

interface Spending extends Record<"spentUsd" | "spentTokens", number>, Record<"maxUsd" | "maxTokens", number | null> {
  stops: boolean;
}

export function modeOf({ maxUsd, maxTokens, stops }: Pick<Spending, "maxUsd" | "maxTokens" | "stops">): CapMode {
  return (maxUsd ?? maxTokens) === null ? "none" : stops ? "stop" : "warn";
}

interface Pace {
  /** The part of all that was spent which fell in the window. */
  recentShare: number;
  since: Date | null;
  /** The latest request was refused, since at its worst it could have passed the cap. */
  isRefusing: boolean;
}

/** How much of a cap is spent, and when the rest will be. */
export function outlookOf(spending: Spending, { recentShare, since, isRefusing }: Pace, now: Date) {
  const { spentUsd, spentTokens, maxUsd, maxTokens } = spending;
  const mode = modeOf(spending);
  if (mode === "none") return { mode, share: null, reachedAt: null, level: "fine" as const };
  const share = Math.max(spentUsd / (maxUsd ?? Infinity), spentTokens / (maxTokens ?? Infinity));
  if (share >= 1 || (mode === "stop" && isRefusing)) return { mode, share, reachedAt: null, level: "reached" as const };
  const leftMs = ((1 - share) / (share * recentShare)) * Math.max(LEAST_WINDOW_MS, +now - +(since ?? now));
  const reachedAt = new Date(+now + leftMs);
  const isNear = share >= NEAR.share || (share >= NEAR.shareIfSoon && leftMs < NEAR.soonMs);
  // A date too far off to write is no forecast.
  const isDated = reachedAt.getUTCFullYear() <= 9999;
  return { mode, share, reachedAt: isDated ? reachedAt : null, level: isNear ? ("near" as const) : ("fine" as const) };
}
