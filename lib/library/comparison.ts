import { toReport, withBaselineFirst } from "@/lib/engine/replay/compare";
import type { StepRow } from "@/lib/engine/replay/replay-trace";
import type { ComparisonRequest } from "@/lib/engine/replay/request";
import type { StrategyResult } from "@/lib/engine/replay/results";
import type { Scenario } from "@/lib/engine/replay/scenario";
import type { WriterHost } from "@/lib/engine/replay/writer";
import { withinBudget } from "@/lib/engine/strategies/equal-budget";
import { parseSpec, whyRunOnly } from "@/lib/engine/strategies/spec";
import { loadPricing, type PriceOptions, warnIfMistyped, warnOfUnusedPrices } from "./pricing";
import type { Input } from "./reading/input";
import { compareTraces } from "./reading/read-traces";

export interface ScenarioOptions extends PriceOptions, Scenario {}

export interface ReplayOptions extends ScenarioOptions {
  /** Specs, such as `mask:keep=10,every=25`. */
  strategies: readonly string[];
  /** Holds every strategy to this much beyond the fixed prefix and the task. */
  budgetTokens?: number;
  /** Adds each strategy's `steps`. */
  perStep?: boolean;
}

export type Step = Omit<StepRow, "unpricedWeight"> & { trace: number };

export async function requestFor(
  specs: string[],
  options: ScenarioOptions,
  warn: Input["warn"],
): Promise<ComparisonRequest> {
  const { model, cache, limitTokens } = options;
  const objection = specs.map((spec) => whyRunOnly(parseSpec(spec))).find(Boolean);
  if (objection) throw new Error(objection);
  const pricing = await loadPricing(options, warn);
  warnIfMistyped(model, pricing, warn);
  return { specs: withBaselineFirst(specs), scenario: { model, cache, limitTokens }, pricing };
}

/** Replays traces. The result is what the command prints as JSON and the library returns. */
export async function replayTraces(input: Input, options: ReplayOptions, host?: WriterHost) {
  const { budgetTokens, perStep } = options;
  const specs = options.strategies.map((spec) => (budgetTokens ? withinBudget(spec, budgetTokens) : spec));
  const request = await requestFor(specs, options, input.warn);
  request.specs.forEach(parseSpec);

  const { compared, unread } = await compareTraces(input, { request, perStep, host });
  for (const warning of compared.flatMap(({ warnings }) => warnings)) input.warn(warning);
  const stepsOf = (strategy: number) =>
    compared.flatMap(
      ({ steps }, trace) => steps[strategy]?.map(({ unpricedWeight: _, ...row }) => ({ trace, ...row })) ?? [],
    );
  const report = toReport(
    request,
    compared.map(({ comparison }) => comparison),
  );
  warnOfUnusedPrices(
    request.pricing,
    report.models.map(({ model }) => model),
    input.warn,
  );
  const strategies = report.strategies.map((result, index): StrategyResult & { steps?: Step[] } =>
    perStep ? { ...result, steps: stepsOf(index) } : result,
  );
  return { ...report, unread, strategies };
}
