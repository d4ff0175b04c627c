import { groupBy } from "@/lib/engine/lists";
import type { Range } from "@/lib/engine/range";
import { unpricedShareOf } from "@/lib/engine/replay/results";
import { tallyWeight } from "@/lib/engine/replay/tally";
import type { AgentFacts } from "@/lib/engine/replay/trace-facts";
import type { Weights } from "@/lib/engine/stats/resample";
import { type Agent, agentFor } from "./agents";
import type { AgentLever } from "./agents/agent";
import { type BriefSurvey, type Effects, effectsIn, effectsOf } from "./effects";
import type { Finding, Offer, Team } from "./finding";
import { FINDINGS } from "./findings";
import { leversOf, specsOf } from "./grid";
import type { Option, Remedy, Tier } from "./lever";
import type { Evidence } from "./shape";
import { baselineOf, type TraceStacks, type TraceSurvey } from "./survey";

export interface PlanTrace<Survey = TraceSurvey | BriefSurvey> {
  id: string;
  name: string;
  /** How many traces it stands for: 1, unless it was drawn in a sample. */
  weight: number;
  survey: Survey;
  /** Without them, each item is taken to save the same share of what the others leave. */
  stacks?: TraceStacks;
}

/** An amount in each trace, as a weight: with every re-read paid for, and with none. `usd` is the priced part of their mean. */
export type Amounts = Pick<Effects, "low" | "high" | "usd">;

/** One value of a lever, or one offer, with what it does by itself in each trace. */
export interface Candidate extends Option, Pick<Offer, "atMost"> {
  id: string;
  /** A choice holds one candidate of a group at most. */
  group: string;
  tier: Tier;
  spec: string | null;
  /** Null for an offer. */
  effects: Effects | null;
  evidence: Evidence[];
  saved: Amounts;
  missed: Float64Array;
  assumed: Float64Array;
  /** 1 where it overflows, would be refused, drops what the user said or stubs every result. */
  barred: Float64Array;
}

/** One agent's traces, most expensive first, and all that could be advised for them. */
export interface Field<Trace extends PlanTrace = PlanTrace> {
  name: string;
  agent: Agent | null;
  facts: AgentFacts;
  traces: Trace[];
  weights: Weights;
  baseline: Effects;
  cost: Float64Array;
  needed: Float64Array;
  /** Within a group, from gentle to bold. */
  candidates: Candidate[];
}

export const nameOf = (agent: Agent | null) => agent?.name ?? "Other agents";

export function combine(a: Amounts, b: Amounts, by: (a: number, b: number) => number): Amounts {
  const each = (key: keyof Amounts) => a[key].map((value, index) => by(value, b[key][index] as number));
  return { low: each("low"), high: each("high"), usd: each("usd") };
}

export const less = (a: Amounts, b: Amounts) => combine(a, b, (from, amount) => from - amount);

function forEveryModel({ option }: AgentLever, spec: string, remedy: Remedy, tried: PlanTrace[]): Remedy {
  const byModel = new Map(tried.map(({ survey }) => [survey.agent.model, survey.agent]));
  return { ...remedy, parts: [...byModel.values()].flatMap((facts) => option(spec, facts)?.remedy?.parts ?? []) };
}

function fromLevers({ agent, traces, baseline }: Pick<Field, "agent" | "traces" | "baseline">): Candidate[] {
  const surveys = traces.map(({ survey }) => survey);
  const bySpec = effectsIn(surveys, specsOf(agent));
  function fromValue(lever: AgentLever, spec: string): Candidate | [] {
    const effects = bySpec.get(spec) as Effects;
    const { tried, missed, assumed, barred } = effects;
    if (!tried.includes(1)) return [];
    const saved = less(baseline, effects);
    // Its notes are about the traces that it helps.
    const helped = traces[saved.high.indexOf(saved.high.reduce((a, b) => Math.max(a, b)))] as PlanTrace;
    const described = lever.option(spec, helped.survey.agent);
    if (!described) return [];
    if (lever.perModel && described.remedy) {
      const some = traces.filter((_, index) => tried[index]);
      described.remedy = forEveryModel(lever, spec, described.remedy, some);
    }
    const { id, tier } = lever;
    return { ...described, id, group: id, tier, spec, effects, evidence: [], saved, missed, assumed, barred };
  }
  return leversOf(agent).flatMap((lever) => lever.specs.flatMap((spec) => fromValue(lever, spec)));
}

function fromOffer({ saved, group, spec, evidence = [], ...offer }: Offer, traces: PlanTrace[]): Candidate {
  const none = new Float64Array(traces.length);
  const usd = Float64Array.from(traces, ({ survey }, index) => {
    const { low, high } = saved[index] as Range;
    return ((low + high) / 2) * (1 - unpricedShareOf(baselineOf(survey).tally));
  });
  return {
    ...{ ...offer, group: group ?? offer.id, spec: spec ?? null, effects: null, evidence },
    saved: { low: Float64Array.from(saved, ({ low }) => low), high: Float64Array.from(saved, ({ high }) => high), usd },
    ...{ missed: none, assumed: none, barred: none },
  };
}

export function teamFor(
  { id }: Finding,
  { agent, facts, traces }: Pick<Field, "agent" | "facts" | "traces">,
): Team<unknown> {
  return { agent, facts, traces: traces.map(({ survey, weight }) => ({ seen: survey.seen[id], weight })) };
}

/** The traces by agent. They are sorted, so that the order in which they were read has no bearing on the plan. */
export function fieldsOf<Trace extends PlanTrace>(all: readonly Trace[]): Field<Trace>[] {
  const sorted = all
    .map((trace) => ({ trace, cost: tallyWeight(baselineOf(trace.survey).tally) }))
    .sort((a, b) => b.cost - a.cost)
    .map(({ trace }) => trace);
  return [...groupBy(sorted, ({ survey }) => agentFor(survey.agent))].map(([agent, traces]) => {
    const baseline = effectsOf(traces.map(({ survey }) => baselineOf(survey)));
    const team = { agent, facts: (traces[0] as Trace).survey.agent, traces, baseline };
    const offers = FINDINGS.flatMap((finding) => finding.offers?.(teamFor(finding, team)) ?? []);
    return {
      ...team,
      name: nameOf(agent),
      weights: Float64Array.from(traces, ({ weight }) => weight),
      cost: baseline.high,
      needed: Float64Array.from(traces, ({ survey }) => baselineOf(survey).tally.needed),
      candidates: [...fromLevers(team), ...offers.map((offer) => fromOffer(offer, traces))],
    };
  });
}
