import type { Call, Trace } from "@/lib/trace/types";
import { promptTokens, sumKnown, sumTotals, toTotals, type Usage, type UsageTotals } from "@/lib/trace/usage";
import type { PriceBook } from "./price-book";
import { usageCostUsd } from "./rates";

/** What a trace logged and what that cost. No estimate is mixed in. */
export interface TraceSummary {
  models: string[];
  calls: number;
  /** Calls that another log made. They are in none of the other figures. */
  copiedCalls: number;
  recorded: UsageTotals | null;
  /** Null if no usage was logged, or if any of it belongs to a model without a price. */
  costUsd: number | null;
  loggedCostUsd: number | null;
  peakPrompt: number | null;
  startedAt: number | null;
  endedAt: number | null;
  warnings: string[];
}

type Billed = Pick<Call, "model" | "at"> & { usage: Usage };

const NO_USAGE: UsageTotals = { input: 0, cacheRead: 0, cacheWrite: null, output: 0 };
const LOGGED_COST_TOLERANCE = 0.01;

function billedIn(trace: Trace): Billed[] {
  return trace.threads.flatMap(({ calls, totalUsage }): Billed[] => {
    if (totalUsage) return [{ model: calls[0]?.model ?? null, at: calls[0]?.at ?? null, usage: totalUsage }];
    return calls.flatMap(({ model, at, usage, copied }) => (usage && !copied ? [{ model, at, usage }] : []));
  });
}

function extreme(values: number[], pick: (a: number, b: number) => number): number | null {
  return values.length === 0 ? null : values.reduce((a, b) => pick(a, b));
}

export function summarizeTrace(trace: Trace, prices: PriceBook): TraceSummary {
  const history = trace.threads.flatMap((thread) => thread.calls);
  const calls = history.filter((call) => !call.copied);
  const copiedCalls = history.length - calls.length;
  const billed = billedIn(trace);
  const warnings = [...trace.warnings];
  if (copiedCalls > 0) {
    warnings.push(`Calls copied from another log, and counted only there: ${copiedCalls} of ${history.length}.`);
  }
  // A fork that has added nothing is known to have cost nothing.
  const isAllCopied = copiedCalls > 0 && calls.length === 0;

  const unpriced = new Set<string | null>();
  const costs = billed.map(({ model, at, usage }) => {
    const card = prices.ratesAt(model, at);
    if (!card) unpriced.add(model);
    return card && usageCostUsd(card, usage);
  });
  const costUsd = unpriced.size > 0 ? null : sumKnown(isAllCopied ? [0] : costs);
  for (const model of unpriced) {
    warnings.push(
      model === null ? "Unpriced: the log does not name its model." : `Unpriced: no price is known for ${model}.`,
    );
  }

  // Agents log a cost of 0 under a subscription or when they lack a price, so 0 is not worth a warning.
  const loggedCostUsd = sumKnown(calls.map((call) => call.loggedCostUsd));
  if (costUsd !== null && loggedCostUsd && Math.abs(costUsd / loggedCostUsd - 1) > LOGGED_COST_TOLERANCE) {
    warnings.push(
      `The log states a cost of $${loggedCostUsd.toPrecision(4)}; its usage prices at $${costUsd.toPrecision(4)}.`,
    );
  }

  const times = (isAllCopied ? history : calls).flatMap((call) => call.at ?? []);
  const prompts = calls.flatMap((call) => (call.usage ? promptTokens(call.usage) : []));
  return {
    models: [...new Set(history.flatMap((call) => call.model ?? []))],
    calls: calls.length,
    copiedCalls,
    recorded: isAllCopied ? NO_USAGE : sumTotals(billed.map(({ usage }) => toTotals(usage))),
    costUsd,
    loggedCostUsd,
    peakPrompt: extreme(prompts, Math.max),
    startedAt: extreme(times, Math.min),
    endedAt: extreme(times, Math.max),
    warnings,
  };
}
