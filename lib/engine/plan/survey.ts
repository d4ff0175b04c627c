import { priceBook } from "@/lib/engine/billing/price-book";
import { type Outcome, type PreparedTrace, prepareTrace, replayTrace } from "@/lib/engine/replay/replay-trace";
import type { ComparisonRequest } from "@/lib/engine/replay/request";
import type { ReplayOptions } from "@/lib/engine/replay/step";
import { replayTogether } from "@/lib/engine/replay/together";
import { factsAbout, type TraceComparison } from "@/lib/engine/replay/trace-facts";
import { BASELINE_SPEC, parseSpec, type Strategy } from "@/lib/engine/strategies/spec";
import type { Stage } from "@/lib/engine/strategies/types";
import { charsOf } from "@/lib/engine/trace/content/block";
import type { Trace } from "@/lib/engine/trace/types";
import { agentFor } from "./agents";
import { FINDINGS } from "./findings";
import { leversOf } from "./grid";

export type PlanRequest = Pick<ComparisonRequest, "scenario" | "pricing">;

/** What the first pass keeps of one trace, as JSON. Its `outcomes` hold the baseline alone. */
export interface TraceSurvey extends TraceComparison {
  /** Each setting by itself, by its spec. One that cannot act on this trace is left out, and equals the baseline. */
  tried: Record<string, Outcome>;
  /** What each finding observed, by its id. */
  seen: Record<string, unknown>;
  /** The times of its first and last calls. */
  span: { from: number; to: number } | null;
}

/** What the second pass keeps of one trace, as JSON: the drafted items, replayed together. */
export type TraceStacks = Record<string, Outcome>;

export const baselineOf = ({ outcomes }: TraceComparison) => outcomes[0] as Outcome;

export const outcomeOf = (survey: TraceSurvey, spec: string) => survey.tried[spec] ?? baselineOf(survey);

/** Whether a strategy is sure to send the recorded prompts, so that replaying it would tell nothing. */
function idleIn({ threads }: PreparedTrace, { scenario }: PlanRequest): (strategy: Strategy) => boolean {
  const calls = threads.flatMap((thread) => thread.calls);
  // A strategy takes the place of the agent's own compactions and prunes, even one that does nothing.
  if (scenario.limitTokens || calls.some(({ events }) => events.some(({ automatic }) => automatic))) return () => false;
  const blocks = calls.flatMap(({ added }) => added);
  const peak = Math.max(0, ...threads.map(({ peakPrompt }) => peakPrompt));
  const mostSteps = Math.max(0, ...threads.map((thread) => thread.calls.length));
  const results = blocks.filter(({ kind }) => kind === "tool-result");
  const mostTokens = results.reduce((most, { tokens }) => Math.max(most, tokens), 0);
  const mostChars = results.reduce((most, block) => Math.max(most, charsOf(block)), 0);
  const hasPlainReasoning = blocks.some(({ kind, sealed }) => kind === "reasoning" && !sealed);
  const isIdle = ({ name, options, traits }: Stage) => {
    const { trigger, tokens, chars, every, idle, share, reserve, history, steps } = options;
    if (name === "summary") return Number(trigger) >= peak && (share ?? reserve ?? history ?? steps) === undefined;
    if (name === "truncate") return chars ? Number(chars) >= mostChars : Number(tokens) >= mostTokens;
    if (name === "mask" || name === "window") return Number(every) >= mostSteps && idle === undefined;
    return traits.editsReasoning === true && !hasPlainReasoning;
  };
  return ({ stages }) => stages.every(isIdle);
}

function spanOf({ threads }: PreparedTrace): TraceSurvey["span"] {
  const times = threads.flatMap(({ calls }) => calls.flatMap(({ at, copied }) => (at === null || copied ? [] : at)));
  if (times.length === 0) return null;
  return { from: times.reduce((a, b) => Math.min(a, b)), to: times.reduce((a, b) => Math.max(a, b)) };
}

/** What both passes start from. A host with memory to spare keeps it between them. */
export interface Studied {
  prepared: PreparedTrace;
  options: ReplayOptions;
  facts: Omit<TraceComparison, "outcomes">;
}

export function study(trace: Trace, { scenario, pricing }: PlanRequest): Studied {
  const options = { scenario, prices: priceBook(pricing) };
  const prepared = prepareTrace(trace, options.prices);
  return { prepared, options, facts: factsAbout(trace, prepared, options) };
}

/** The first pass: each setting by itself, and what the findings look for. */
export function surveyTrace(trace: Trace, request: PlanRequest, studied = study(trace, request)): TraceSurvey {
  const { prepared, options, facts } = studied;
  const baseline = replayTrace(prepared, parseSpec(BASELINE_SPEC), options);
  const isIdle = idleIn(prepared, request);
  const strategies = leversOf(agentFor(facts.agent))
    .flatMap(({ specs, option }) => specs.filter((spec) => option(spec, facts.agent)))
    .map(parseSpec)
    .filter((strategy) => !isIdle(strategy));
  const outcomes = replayTogether(prepared, strategies, options);
  return {
    ...facts,
    outcomes: [baseline],
    tried: Object.fromEntries(strategies.map(({ spec }, index) => [spec, outcomes[index] as Outcome])),
    seen: Object.fromEntries(FINDINGS.map(({ id, observe }) => [id, observe({ trace, prepared, options, baseline })])),
    span: spanOf(prepared),
  };
}
