import { formatChange, formatCount, formatCountOf, formatPoints } from "@/lib/engine/format";
import { joinGiven } from "@/lib/engine/lists";
import { directionOf, formatRange } from "@/lib/engine/range";
import {
  type Conclusion,
  type Decision,
  decide,
  describeSpend,
  LOSS_NOT_RULED_OUT,
  NO_WORSE_MARGIN,
} from "@/lib/engine/verdict";
import type { Contrast } from "./contrast";
import type { SetResult } from "./report";
import { MIN_TASKS } from "./sets";

export interface ArmConclusion extends Conclusion {
  /** The set that it speaks of. */
  set: number;
}

/** The change in cost, or where there is no price, in tokens. */
export const spendChange = ({ cost, tokens }: Contrast) => cost ?? tokens;

/** Whether the replay's range meets the interval of what was measured. Null where either is missing. */
export function agrees(change: Contrast): boolean | null {
  const [predicted, measured] = [change.prediction, spendChange(change)?.interval];
  return predicted && measured ? predicted.low <= measured.high && measured.low <= predicted.high : null;
}

const spendFinding = (change: Contrast) => directionOf(change.tasks < MIN_TASKS ? null : spendChange(change)?.interval);

const findingOf = (change: Contrast) => decide(spendFinding(change), change.accuracy?.finding);

function headlineOf(name: string, change: Contrast): string {
  const { cost, accuracy } = change;
  const spend = change.withheld
    ? "has too many unfinished traces to judge its cost"
    : describeSpend(spendFinding(change), spendChange(change)?.mean ?? 0, cost !== null);
  const quality = {
    better: " and is more accurate",
    worse: " and is less accurate",
    "no-worse": " and is about as accurate",
    "not-enough-evidence": ", and its effect on accuracy is not settled",
    unknown: ", and its accuracy is unknown",
  }[accuracy?.finding ?? "unknown"];
  return change.tasks < MIN_TASKS ? `Too few tasks to judge ${name}` : `${name} ${spend}${quality}`;
}

function sentenceOf(baseline: string, change: Contrast): string {
  const { accuracy, cost, paired, tasks } = change;
  const spend = spendChange(change);
  const record =
    accuracy?.wins == null
      ? ""
      : `, with ${formatCountOf(accuracy.wins, "win")} and ${formatCountOf(accuracy.losses ?? 0, "loss", "losses")} in ${formatCount(accuracy.tasks)}`;
  return joinGiven([
    paired
      ? `It is compared with ${baseline} on the same ${formatCountOf(tasks, "task")}.`
      : `It is compared with ${baseline} without pairing.`,
    spend &&
      `${cost ? "The cost of a task" : "The tokens in a task"} changed by ${formatChange(spend.mean)}${spend.interval ? ` (95% interval ${formatRange(spend.interval)})` : ""}.`,
    accuracy
      ? `Measured accuracy changed by ${formatPoints(accuracy.mean)} points (${formatRange(accuracy, formatPoints)})${record}.`
      : "Accuracy needs outcomes on both sides.",
    accuracy?.finding === "not-enough-evidence" &&
      accuracy.high >= 0 &&
      accuracy.low < -NO_WORSE_MARGIN &&
      LOSS_NOT_RULED_OUT,
  ]);
}

const PREFERENCE: Decision[] = ["switch", "trade-off", "not-enough-evidence", "keep"];

type Case = { finding: Decision; spend?: number };

/** The best case against the baseline comes first, and among equals, the cheapest. */
export const byCase = (a: Case, b: Case) =>
  PREFERENCE.indexOf(a.finding) - PREFERENCE.indexOf(b.finding) || (a.spend ?? 0) - (b.spend ?? 0);

export function verdictOf(sets: readonly SetResult[], baseline: SetResult): ArmConclusion {
  const [best] = sets
    .flatMap(({ name, change }, set) =>
      change ? { set, name, change, finding: findingOf(change), spend: spendChange(change)?.mean } : [],
    )
    .sort(byCase);
  if (!best) throw new Error("A comparison has at least two sets.");
  const { set, name, change, finding } = best;
  const headline = headlineOf(name, change);
  return {
    set,
    finding,
    headline: finding === "keep" ? `Keep ${baseline.name}: ${headline}` : headline,
    sentence: sentenceOf(baseline.name, change),
  };
}
