import { TONES, type Tone } from "@/components/ui/change";
import { formatChange } from "@/lib/engine/format";
import { directionOf, type Range } from "@/lib/engine/range";
import type { Change } from "@/lib/reports/arms/contrast";
import { MIN_TASKS } from "@/lib/reports/arms/sets";

/** A change in spend is coloured only if its whole interval is on one side. */
export function intervalTone(interval: Range | null | undefined): Tone {
  return ({ less: "better", more: "worse", unclear: undefined } as const)[directionOf(interval)];
}

export const spendTone = (change: Change | null, tasks: number) =>
  intervalTone(tasks < MIN_TASKS ? null : change?.interval);

export function MeasuredChange({ change, tasks }: { change: Change | null; tasks: number }) {
  const tone = spendTone(change, tasks);
  return <span className={tone && TONES[tone]}>{formatChange(change?.mean ?? null)}</span>;
}
