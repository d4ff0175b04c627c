import { type Advice, advise } from "@/lib/engine/plan/advice";
import { DEFAULT_CHOICE, FLOORS, MINIMUMS } from "@/lib/engine/plan/floors";
import { pointsOf } from "@/lib/engine/plan/search";
import type { Plan } from "@/lib/engine/plan/shape";
import type { TraceSurvey } from "@/lib/engine/plan/survey";
import { adviceByFloor } from "@/lib/engine/plan/verdict";
import { outcomesOf, toReport } from "@/lib/engine/replay/compare";
import type { ComparisonRequest } from "@/lib/engine/replay/request";
import type { TraceComparison } from "@/lib/engine/replay/trace-facts";
import { worstTraces } from "@/lib/engine/replay/worst-traces";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { type PassedTrace, parsePassed } from "../passed";

/** Masking at every step is what most people try first, so a report always shows what it would do. */
const COMMON_FIRST_TRY = "mask:keep=10,every=1";

/** The few settings that are worth charting step by step: each choice's own, then those that need a test. */
function chartedOf({ agents }: Plan, adviceAt: (floor: number) => Advice, count: number): string[] {
  const verdicts = [DEFAULT_CHOICE, "cautious", "bold"] as const;
  const choices = agents.map(({ choices }) => choices[DEFAULT_CHOICE]);
  const specs = [
    ...verdicts.map((choice) => adviceAt(MINIMUMS[choice]).winner?.spec),
    ...choices.map(({ spec }) => spec),
    ...choices.flatMap(({ items }) => items.filter(({ tier }) => tier === 3).map(({ spec }) => spec)),
  ];
  return [...new Set([...[...new Set(specs.flatMap((spec) => spec ?? []))].slice(0, count - 1), COMMON_FIRST_TRY])];
}

type Searched = { plan: Plan; traces: PassedTrace<TraceSurvey>[]; count: number };

export function concludeSearch({ plan, count, ...passed }: Searched) {
  const traces = passed.traces.map(parsePassed);
  const adviceAt = adviceByFloor(plan, traces);
  return {
    search: { settingsTried: plan.settingsTried, points: pointsOf(traces.map(({ survey }) => survey)) },
    advice: FLOORS.map(adviceAt),
    charted: chartedOf(plan, adviceAt, count),
  };
}

interface Replayed {
  request: ComparisonRequest;
  /** Each trace's, as the JSON text that was stored. */
  results: string[];
  generated: boolean;
  /** A search has already given its advice, from all the settings that it tried. */
  followsSearch: boolean;
}

export function concludeComparison({ request, results, generated, followsSearch }: Replayed) {
  const traces = results.map((text): TraceComparison => JSON.parse(text));
  return {
    report: toReport(request, traces, { generated }),
    ...(!followsSearch && { advice: FLOORS.map(advise(traces, request.specs.map(parseSpec))) }),
    worstTraces: request.specs.map((_, index) => worstTraces(outcomesOf(traces, 0), outcomesOf(traces, index))),
  };
}
