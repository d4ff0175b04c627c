import { chargesOf } from "@/lib/engine/billing/charges";
import { priceBook } from "@/lib/engine/billing/price-book";
import { type Spend, spendOf, sumSpend } from "@/lib/engine/billing/spend";
import type { Advice } from "@/lib/engine/plan/advice";
import { monthlySavingUsd } from "@/lib/engine/plan/claim";
import { DEFAULT_CHOICE, minimumsWith } from "@/lib/engine/plan/floors";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import { toPlan } from "@/lib/engine/plan/plan";
import { frontier, pointsOf } from "@/lib/engine/plan/search";
import { describeVerdict } from "@/lib/engine/plan/sentence";
import { adviceFrom } from "@/lib/engine/plan/verdict";
import { type ComparisonReport, toReport } from "@/lib/engine/replay/compare";
import { BASELINE_SPEC } from "@/lib/engine/strategies/spec";
import type { Trace } from "@/lib/engine/trace/types";
import { toChosenPlan } from "@/lib/reports/schemas/plan";
import { requestFor, type ScenarioOptions } from "./comparison";
import { warnOfUnusedPrices } from "./pricing";
import type { Input } from "./reading/input";
import { planTraces } from "./reading/read-traces";

export interface PlanOptions extends ScenarioOptions {
  /** How much to risk. The default is `balanced`. */
  choice?: ChoiceName;
  /** The least share of facts to keep, from 0 to 1, in place of the choice's own. */
  minRetention?: number;
  /** Projects the saving to this many traces a month. */
  monthly?: number;
}

function toVerdict(advice: Advice, { strategies: [baseline], traces }: ComparisonReport, monthly: number | undefined) {
  const { winner, ownChanges, customCode, ...grounds } = advice;
  const { headline, sentence } = describeVerdict(advice);
  const chosen = winner ?? {
    spec: BASELINE_SPEC,
    retention: baseline?.retention ?? null,
    savingUsd: baseline?.savingUsd,
    savingShare: { low: 0, high: 0 },
  };
  const savingUsd = chosen.savingUsd ?? { low: null, high: null };
  // The winner is of one agent's traces, and the month is of them all.
  const projected = winner && monthly ? monthlySavingUsd({ ...winner, traces }, monthly) : null;
  return {
    verdict: { ...chosen, savingUsd, ...grounds, headline, sentence, monthlySavingUsd: projected },
    apply: { ownChanges, customCode },
  };
}

interface Hooks {
  /** Shortens traces' names. */
  rename?(name: string): string;
  /** Hears what the traces were billed, before the search begins. */
  onBill?(total: Spend, traces: number): void;
}

/** `document` gives what the command prints as JSON and the library returns. */
export async function planSavings(input: Input, options: PlanOptions, { rename = (name) => name, onBill }: Hooks = {}) {
  const { choice = DEFAULT_CHOICE, monthly } = options;
  const request = await requestFor([], options, input.warn);
  const minimums = minimumsWith(choice, options.minRetention);
  function bill(read: Iterable<Trace>): void {
    const prices = priceBook(request.pricing);
    const spends = Array.from(read, (trace) => spendOf(chargesOf(trace), prices));
    onBill?.(sumSpend(spends), spends.length);
  }
  const { traces, unread } = await planTraces(input, request, minimums, onBill && bill);
  const surveys = traces.map(({ survey }) => survey);
  const plan = toPlan(
    traces.map((trace) => ({ ...trace, name: rename(trace.name) })),
    { minimums },
  );
  const report = toReport(request, surveys);
  warnOfUnusedPrices(
    request.pricing,
    report.models.map(({ model }) => model),
    input.warn,
  );
  const { calibration, unpricedShare, recorded, estimatedUsd } = report;
  const document = () => ({
    settingsTried: plan.settingsTried,
    plan: toChosenPlan(plan, choice),
    ...toVerdict(adviceFrom(plan, traces, choice), report, monthly),
    frontier: frontier(pointsOf(surveys)),
    ...{ calibration, unpricedShare, recorded, estimatedUsd, unread },
  });
  return { plan, report, unread, traces: traces.length, document };
}
