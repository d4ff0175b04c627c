import { type Pricing, priceBook } from "@/lib/engine/billing/price-book";
import type { Change } from "@/lib/engine/plan/changes/kind";
import { observeTrace } from "@/lib/engine/plan/changes/observe";
import { replayOld } from "@/lib/engine/plan/changes/replay-old";
import { toBrief } from "@/lib/engine/plan/effects";
import { toPlan } from "@/lib/engine/plan/plan";
import { type Draft, draftPlan, needsStacks, stackTrace } from "@/lib/engine/plan/stack";
import { type PlanRequest, surveyTrace } from "@/lib/engine/plan/survey";
import type { Trace } from "@/lib/engine/trace/types";
import { type Billed, billedWithin } from "@/lib/engine/trace/within";
import { type PassedTrace, parsePassed, seal } from "@/lib/reports/passed";
import { onTrace } from "./crossing";

type Terms = PlanRequest & { within?: Billed };

const billed = (trace: Trace, { within }: Terms) => (within ? billedWithin(trace, within) : trace);

export const surveyPacked = onTrace((trace, terms: Terms) => seal(toBrief(surveyTrace(billed(trace, terms), terms))));

/** The same for a search, which also judges and charts the settings. */
export const searchPacked = onTrace((trace, terms: Terms) => seal(surveyTrace(billed(trace, terms), terms)));

/** Null if no second pass is needed. */
export function draftPassed(traces: PassedTrace[]): Draft | null {
  const draft = draftPlan(traces.map(parsePassed));
  return needsStacks(draft) ? draft : null;
}

export const stackPacked = onTrace((trace, terms: Terms & { draft: Draft }) =>
  seal(stackTrace(billed(trace, terms), terms, terms.draft)),
);

export const planPassed = ({ traces, days }: { traces: PassedTrace[]; days?: number }) =>
  toPlan(traces.map(parsePassed), { days });

type OfChange = { change: Change; pricing: Pricing };

/** `tags` are those of the trace's row, which include what was attached. */
export const observePacked = onTrace((trace, { change, pricing, tags }: OfChange & Pick<Trace, "tags">) =>
  observeTrace({ ...trace, tags }, change, priceBook(pricing)),
);

export const replayOldPacked = onTrace((trace, { pricing, ...order }: OfChange & { old: unknown; timeZone: string }) =>
  replayOld(trace, order, priceBook(pricing)),
);
