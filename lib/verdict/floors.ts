import type { Verdict } from "./judge";

export const MIN_FLOOR_PERCENT = 50;

/** A saved comparison keeps its verdict for each whole percent that the floor can be moved to. */
export function verdictsByFloor(verdictAt: (floor: number) => Verdict): Verdict[] {
  return Array.from({ length: 101 - MIN_FLOOR_PERCENT }, (_, index) => verdictAt((MIN_FLOOR_PERCENT + index) / 100));
}
