import { tallyCostUsd, unpricedWeight } from "@/lib/engine/replay/tally";
import { isMostlyUnpriced } from "@/lib/engine/replay/weights";
import { ratio, sum, sumOf } from "@/lib/engine/stats/basics";
import { resamples, weightedSum } from "@/lib/engine/stats/resample";
import type { Place } from "./breakdown";
import { type Field, fieldsOf, type PlanTrace, teamFor } from "./candidates";
import { toChoice } from "./choice";
import { daysInUse } from "./days";
import { FINDINGS } from "./findings";
import { byChoice, DEFAULT_CHOICE, MINIMUMS, type Minimums } from "./floors";
import { specsOf } from "./grid";
import { sumSavings } from "./saving";
import { scoresOf } from "./scores";
import type { AgentPlan, Plan } from "./shape";
import { baselineOf } from "./survey";

const RESAMPLES = 400;

export interface PlanOptions {
  /** Those that the draft was made with. */
  minimums?: Minimums;
  /** The length of the period that the traces are all of. Without it, their dates tell. */
  days?: number;
}

const costOf = ({ cost, weights }: Field) => weightedSum(cost, weights);

function billOf(fields: Field[]): Pick<AgentPlan, "baselineUsd" | "unpricedShare"> {
  const tallies = fields.flatMap(({ traces }) => traces.map(({ survey }) => baselineOf(survey).tally));
  const weights = Float64Array.from(fields.flatMap((field) => [...field.weights]));
  const unpricedShare =
    ratio(weightedSum(Float64Array.from(tallies, unpricedWeight), weights), sum(fields.map(costOf))) ?? 1;
  const costs = Float64Array.from(tallies, (tally) => tallyCostUsd(tally) ?? 0);
  return { baselineUsd: isMostlyUnpriced({ unpricedShare }) ? null : weightedSum(costs, weights), unpricedShare };
}

function breakdownsOf(field: Field): AgentPlan["breakdowns"] {
  const named = (place: Place<number>) => {
    const { id, name } = field.traces[place.trace] as PlanTrace;
    return { ...place, trace: { id, name } };
  };
  return FINDINGS.flatMap((finding) => finding.breakdown?.(teamFor(finding, field)) ?? []).map((breakdown) => ({
    ...breakdown,
    rows: breakdown.rows.map((row) => ({ ...row, places: row.places.map(named) })),
  }));
}

/** From both passes over the same traces: `surveyTrace`, then `draftPlan` over all of them, then `stackTrace`. */
export function toPlan(traces: readonly PlanTrace[], options: PlanOptions = {}): Plan {
  const { minimums = MINIMUMS } = options;
  const fields = fieldsOf(traces);
  const totalCost = sum(fields.map(costOf));
  const agents = fields.map((field): AgentPlan => {
    const { baselineUsd, unpricedShare } = billOf([field]);
    const days = options.days ?? daysInUse(field, fields);
    const draws = resamples(field.weights, RESAMPLES).map((weights) => ({ weights, scores: scoresOf(field, weights) }));
    const resampled = { field, scores: scoresOf(field, field.weights), draws, baselineUsd, days };
    return {
      agent: field.name,
      traces: field.traces.length,
      tracesCovered: Math.round(sumOf(field.traces, ({ weight }) => weight)),
      baselineUsd,
      unpricedShare,
      costShare: ratio(costOf(field), totalCost) ?? 0,
      days,
      choices: byChoice((choice) => toChoice(resampled, { choice, minRetention: minimums[choice] })),
      breakdowns: breakdownsOf(field),
    };
  });
  const saved = ({ choices, costShare }: AgentPlan) => choices[DEFAULT_CHOICE].saving.share.mid * costShare;
  const { baselineUsd } = billOf(fields);
  return {
    agents: agents.sort((a, b) => saved(b) - saved(a) || b.costShare - a.costShare),
    saving: byChoice((choice) => {
      const parts = agents.map(({ choices, costShare }) => ({ saving: choices[choice].saving, costShare }));
      return sumSavings(parts, baselineUsd !== null);
    }),
    baselineUsd,
    settingsTried: new Set(fields.flatMap(({ agent }) => specsOf(agent))).size,
  };
}
