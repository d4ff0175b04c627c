import { formatDay } from "@/lib/reports/review/period";
import type { TraceSet } from "../schemas/arm-comparison";

export const MAX_SETS = 9;
/** Of a gateway experiment. */
export const MAX_ARMS = 8;
/** With fewer tasks than this, the intervals cover less than they claim, so nothing is concluded from them. */
export const MIN_TASKS = 10;

export function describeSet({ tags, model, project, from, to }: TraceSet): string {
  const days = [from && `from ${formatDay(from)}`, to && `to ${formatDay(to)}`].filter(Boolean).join(" ");
  return [...tags, project, model, days].filter(Boolean).join(", ") || "All traces";
}

export const setName = (set: TraceSet) => set.name || describeSet(set);

export const setLetter = (index: number) => `Set ${String.fromCharCode(65 + index)}`;
