import type { Outcome } from "@/lib/engine/replay/replay-trace";
import { replayTogether } from "@/lib/engine/replay/together";
import { ratio } from "@/lib/engine/stats/basics";
import { BASELINE_SPEC, parseSpec } from "@/lib/engine/strategies/spec";
import type { Trace } from "@/lib/engine/trace/types";
import { agentFor } from "./agents";
import {
  type Amounts,
  type Candidate,
  combine,
  type Field,
  fieldsOf,
  less,
  nameOf,
  type PlanTrace,
} from "./candidates";
import { type Effects, effectsOf } from "./effects";
import { MINIMUMS } from "./floors";
import { CHOICES, inHeadline } from "./lever";
import { scoresOf } from "./scores";
import { select } from "./select";
import { type PlanRequest, type Studied, study, type TraceStacks } from "./survey";

/** By agent, the chained specs that the second pass replays. */
export type Draft = Record<string, string[]>;

/** A summary comes last, since it goes by the size of the prompt that the others leave. */
export function chainOf(candidates: Pick<Candidate, "spec">[]): string | null {
  const specs = candidates.flatMap(({ spec }) => spec ?? []);
  const summarises = (spec: string) => Number(spec.startsWith("summary"));
  return specs.sort((a, b) => summarises(a) - summarises(b)).join("+") || null;
}

/** Picks each choice's items from the first pass, and lists what must be replayed to add them up. */
export function draftPlan(traces: readonly PlanTrace[], minimums = MINIMUMS): Draft {
  const chainsFor = (field: Field) => {
    const scores = scoresOf(field, field.weights);
    const chains = CHOICES.flatMap((choice) => {
      const picked = select(scores, { choice, minRetention: minimums[choice] }).map(({ candidate }) => candidate);
      return picked.filter(inHeadline).flatMap((_, index) => chainOf(picked.slice(0, index + 1)) ?? []);
    });
    return [...new Set(chains)].filter((chain) => !effectsUnder(field, chain));
  };
  return Object.fromEntries(fieldsOf(traces).map((field) => [field.name, chainsFor(field)]));
}

/** Without it, the first pass has already replayed all that the plan needs. */
export const needsStacks = (draft: Draft) => Object.values(draft).some(({ length }) => length > 0);

/** The second pass. */
export const stackTrace = (trace: Trace, request: PlanRequest, draft: Draft) =>
  stackStudied(study(trace, request), draft);

export function stackStudied({ prepared, options, facts: { agent: facts } }: Studied, draft: Draft): TraceStacks {
  const agent = agentFor(facts);
  const unavailable = (agent?.levers ?? []).flatMap(({ specs, option }) =>
    specs.filter((spec) => !option(spec, facts)),
  );
  const specOf = (chain: string) =>
    chain
      .split("+")
      .filter((stage) => !unavailable.includes(stage))
      .join("+") || BASELINE_SPEC;
  const chains = draft[nameOf(agent)] ?? [];
  const specs = [...new Set(chains.map(specOf))];
  const outcomes = replayTogether(prepared, specs.map(parseSpec), options);
  return Object.fromEntries(chains.map((chain) => [chain, outcomes[specs.indexOf(specOf(chain))] as Outcome]));
}

/** Each trace's outcome under a chain. Null unless the second pass has replayed it in every trace. */
export function stackedUnder({ traces }: Field, chain: string): Outcome[] | null {
  const outcomes = traces.flatMap(({ stacks }) => stacks?.[chain] ?? []);
  return outcomes.length === traces.length ? outcomes : null;
}

export const triedAlone = ({ candidates }: Field, chain: string) =>
  candidates.find(({ spec }) => spec === chain)?.effects ?? null;

/** Null unless one of the passes has replayed it. */
function effectsUnder(field: Field, chain: string | null): Effects | null {
  if (chain === null) return null;
  const stacked = stackedUnder(field, chain);
  return stacked ? effectsOf(stacked) : triedAlone(field, chain);
}

/** One of the headline's items, on top of those above it. */
export interface Layer {
  candidate: Candidate;
  added: Amounts;
  /** The facts missed under it and all above it. */
  missed: Float64Array;
}

export function layersOf(field: Field, headline: Candidate[]): Layer[] {
  const { baseline } = field;
  const shareOf = (part: Amounts, whole: Amounts) => combine(part, whole, (a, b) => ratio(a, b) ?? 1);
  let [left, replayed]: [Amounts, Amounts] = [baseline, baseline];
  let missed: Float64Array = field.needed.map(() => 0);
  return headline.map((candidate, index) => {
    const together = candidate.spec === null ? null : effectsUnder(field, chainOf(headline.slice(0, index + 1)));
    const leaves = together ? shareOf(together, replayed) : shareOf(less(baseline, candidate.saved), baseline);
    const before = left;
    left = combine(before, leaves, (amount, share) => amount * share);
    if (together) replayed = together;
    missed = together?.missed ?? missed.map((count, trace) => count + (candidate.missed[trace] as number));
    return { candidate, added: less(before, left), missed };
  });
}
