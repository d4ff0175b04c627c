import { sum } from "@/lib/engine/stats/basics";
import type { Trace } from "@/lib/engine/trace/types";
import { promptTokens, type UsageTotals } from "@/lib/engine/trace/usage";
import { loggedCharges } from "./charges";
import { differencesFromLog, loggedCostOf } from "./logged-total";
import type { PriceBook } from "./price-book";
import { unknownRateWarning } from "./rates";
import { type Priced, priced, type Spend, sumPriced } from "./spend";
import { unpricedWarning } from "./spend-words";

/** What a trace logged and what that cost. */
export interface TraceSummary extends Spend {
  models: string[];
  /** Calls that another log made. They are in none of the other figures. */
  copiedCalls: number;
  loggedCostUsd: number | null;
  peakPrompt: number | null;
  startedAt: number | null;
  endedAt: number | null;
  warnings: string[];
}

const NO_USAGE: UsageTotals = { input: 0, cacheRead: 0, cacheWrite: null, output: 0 };

function extreme(values: number[], pick: (a: number, b: number) => number): number | null {
  return values.length === 0 ? null : values.reduce((a, b) => pick(a, b));
}

/** Every call that a trace's logs hold, with its price. */
export const pricedLines = (trace: Trace, prices: PriceBook) =>
  loggedCharges(trace).map((charge) => priced(charge, prices));

export const summarizeTrace = (trace: Trace, prices: PriceBook) => summarizeLines(trace, pricedLines(trace, prices));

export function summarizeLines(trace: Trace, lines: Priced[]): TraceSummary {
  const history = lines.map(({ charge }) => charge);
  const own = lines.filter(({ charge }) => !charge.copied);
  const charges = own.map(({ charge }) => charge);
  const spend = sumPriced(own);
  const allCalls = sum(history.map(({ calls }) => calls));
  const copiedCalls = allCalls - spend.calls;
  // A fork that has added nothing is known to have cost nothing.
  const isAllCopied = copiedCalls > 0 && charges.length === 0;

  const warnings = [...trace.warnings];
  if (copiedCalls > 0) {
    warnings.push(`Calls copied from another log, and counted only there: ${copiedCalls} of ${allCalls}.`);
  }
  warnings.push(...spend.unpricedModels.map(unpricedWarning));
  const inexact = own.flatMap(({ charge, missingRates }) =>
    missingRates.map((part) => unknownRateWarning(charge.model, part)),
  );
  warnings.push(...new Set(inexact), ...differencesFromLog(trace, lines));

  const everyStep = trace.threads.flatMap(({ calls }) => calls);
  const steps = everyStep.filter(({ copied }) => !copied);
  const times = (isAllCopied ? history : [...steps, ...charges]).flatMap(({ at }) => at ?? []);
  const prompts = steps.flatMap(({ usage }) => (usage ? promptTokens(usage) : []));
  return {
    ...spend,
    ...(isAllCopied && { recorded: NO_USAGE, costUsd: 0 }),
    models: [...new Set([...everyStep, ...history].flatMap(({ model }) => model ?? []))],
    copiedCalls,
    loggedCostUsd: loggedCostOf(trace, history),
    peakPrompt: extreme(prompts, Math.max),
    startedAt: extreme(times, Math.min),
    endedAt: extreme(times, Math.max),
    warnings,
  };
}
