// All that a plan needs of a setting's outcome in a trace is a few figures. They are kept as plain numbers, since a plan
// reads them for every setting and trace under hundreds of weightings.
import type { Outcome } from "@/lib/engine/replay/replay-trace";
import { weightWithRefetch } from "@/lib/engine/replay/results";
import { tallyCostUsd, tallyWeight } from "@/lib/engine/replay/tally";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { agentFor } from "./agents";
import { recklessness } from "./evidence/reckless";
import { specsOf } from "./grid";
import { baselineOf, type TraceSurvey } from "./survey";

/** `spec` is null for the baseline, and for a setting that was not tried. */
const FIGURES = {
  /** The cost as a weight, with every re-read paid for and with none, and the priced part of their mean. */
  low: weightWithRefetch,
  high: ({ tally }) => tallyWeight(tally),
  usd: ({ tally, costWithRefetchUsd }) => ((tallyCostUsd(tally) ?? 0) + (costWithRefetchUsd ?? 0)) / 2,
  /** The part of `high` that the agent's own steps cost. */
  ofSteps: ({ tally }) => tallyWeight(tally) - tally.unreplayedUsd - tally.unreplayedUnpriced,
  calls: ({ tally }) => tally.calls,
  missed: ({ tally }) => tally.missed,
  assumed: ({ tally }) => tally.assumed,
  reasoningDropped: ({ tally }) => tally.reasoningDroppedCalls,
  tried: (_, spec) => Number(spec !== null),
  // Sealed reasoning bars nothing. It is left as it is, which takes nothing from what the other traces save.
  barred: ({ tally }, spec) =>
    Number(spec !== null && (tally.overflowCalls + tally.rejectedCalls > 0 || !!recklessness(parseSpec(spec), tally))),
} satisfies Record<string, (outcome: Outcome, spec: string | null) => number>;

const NAMES = Object.keys(FIGURES) as (keyof typeof FIGURES)[];

/** Of one setting: each figure in each trace. */
export type Effects = Record<keyof typeof FIGURES, Float64Array>;

/** A survey that is enough for a plan, at an eighth of the size. A verdict or a frontier needs the whole one. */
export interface BriefSurvey extends Omit<TraceSurvey, "tried"> {
  /** The figures of each of its agent's settings, in the order of `specsOf`. */
  effects: Float64Array;
}

function pack(outcomes: [Outcome, string | null][]): Float64Array {
  const packed = new Float64Array(outcomes.length * NAMES.length);
  let at = 0;
  for (const [outcome, spec] of outcomes) for (const name of NAMES) packed[at++] = FIGURES[name](outcome, spec);
  return packed;
}

export function toBrief(survey: TraceSurvey | BriefSurvey): BriefSurvey {
  if ("effects" in survey) return survey;
  const { tried, ...rest } = survey;
  const specs = specsOf(agentFor(survey.agent));
  return {
    ...rest,
    effects: pack(specs.map((spec) => (tried[spec] ? [tried[spec], spec] : [baselineOf(rest), null]))),
  };
}

const byName = (column: (name: keyof Effects, figure: number) => Float64Array) =>
  Object.fromEntries(NAMES.map((name, figure) => [name, column(name, figure)])) as Effects;

/** By spec, for the surveys of one agent's traces. */
export function effectsIn(surveys: (TraceSurvey | BriefSurvey)[], specs: string[]): Map<string, Effects> {
  const { length } = surveys;
  const table = new Float64Array(specs.length * NAMES.length * length);
  for (const [trace, survey] of surveys.entries()) {
    const { effects } = toBrief(survey);
    for (let at = 0; at < effects.length; at++) table[at * length + trace] = effects[at] as number;
  }
  const columnAt = (at: number) => table.subarray(at * length, (at + 1) * length);
  return new Map(specs.map((spec, place) => [spec, byName((_, figure) => columnAt(place * NAMES.length + figure))]));
}

export const effectsOf = (outcomes: Outcome[]) =>
  byName((name) => Float64Array.from(outcomes.map((outcome) => FIGURES[name](outcome, null))));
