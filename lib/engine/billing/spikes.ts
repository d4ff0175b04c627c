/** The days before a day that it is compared with. */
export const USUAL_DAYS = 28;
const LEAST_DAYS = 3;
const TIMES_USUAL = 2.5;
const LEAST_EXTRA_USD = 5;

/** The median of the days that cost anything. Null if there are too few to tell. */
export function usualUsdOf(earlierDays: readonly (number | null)[]): number | null {
  const costs = earlierDays.flatMap((usd) => usd || []).sort((a, b) => a - b);
  if (costs.length < LEAST_DAYS) return null;
  const middle = (costs.length - 1) / 2;
  return ((costs[Math.floor(middle)] ?? 0) + (costs[Math.ceil(middle)] ?? 0)) / 2;
}

export function isSpike(usd: number | null, usualUsd: number | null): boolean {
  return usd !== null && usualUsd !== null && usd >= Math.max(TIMES_USUAL * usualUsd, usualUsd + LEAST_EXTRA_USD);
}
