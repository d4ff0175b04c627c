import { directionOf, type Range } from "@/lib/engine/range";
import { ratio } from "@/lib/engine/stats/basics";
import type { Moments } from "@/lib/engine/stats/sequence";

// A conversation that was cut short, or is still running, has cost less than it would. Counting it makes its side look
// cheap. So does leaving it out, since the expensive ones are the likeliest to be caught.

/** What is added to each unfinished conversation on either side. Null leaves them out. */
export type Filling = { before: number; after: number } | null;

interface Side {
  /** Of all its conversations. */
  spent: Moments;
  unfinished: number;
}

type Change = { mean: number; interval: Range | null };

/** Past this share of a side, the finished conversations say too little of the rest. */
export const MOST_UNFINISHED = 0.25;

/**
 * The change among the finished, in an interval that also covers the unfinished: those of one side stop where they are,
 * and each of the other's goes on to spend as much again as the conversation that the average dollar goes to. A
 * finding is withheld if that would take away most of it.
 */
export function boundedChange(sides: Side[], changeWith: (filling: Filling) => Change | null) {
  const change = changeWith(null);
  if (sides.every(({ unfinished }) => unfinished === 0)) return { change, withheld: false };
  const rest = Math.max(...sides.map(({ spent }) => ratio(spent.squares, spent.sum) ?? 0));
  const [least, most] = [changeWith({ before: rest, after: 0 }), changeWith({ before: 0, after: rest })];
  if (!least || !most) return { change: null, withheld: false };
  const weakest = { less: most, more: least, unclear: null }[directionOf(change?.interval)];
  const isDoubtful = change && weakest && weakest.mean / change.mean < 0.5;
  const isTooMany = sides.some(({ spent, unfinished }) => unfinished > MOST_UNFINISHED * spent.count);
  if (!change || isTooMany || isDoubtful) return { change: null, withheld: true };
  const interval = least.interval &&
    change.interval &&
    most.interval && {
      low: Math.min(least.interval.low, change.interval.low),
      high: Math.max(most.interval.high, change.interval.high),
    };
  return { change: { mean: change.mean, interval }, withheld: false };
}
