import { z } from "zod";
import type { Advice } from "@/lib/engine/plan/advice";
import { DEFAULT_CHOICE, DEFAULT_FLOOR, MIN_FLOOR_PERCENT } from "@/lib/engine/plan/floors";
import type { Judgement } from "@/lib/engine/plan/judge";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import type { SearchPoint } from "@/lib/engine/plan/search";
import type { Plan } from "@/lib/engine/plan/shape";
import { describePlan, headlineItems } from "@/lib/engine/plan/words";
import type { ComparisonReport } from "@/lib/engine/replay/compare";
import type { ComparisonRequest } from "@/lib/engine/replay/request";
import type { SeriesPoint } from "@/lib/engine/replay/series";
import type { WorstTrace } from "@/lib/engine/replay/worst-traces";
import { SCHEMA_NAMES, stateSchema } from "@/lib/engine/strategies/writing/state-schema";
import type { Gist, Published } from "../header";
import { capFields, modelChoice, titleInput } from "../inputs";
import type { writer } from "../schemas/written";

const MAX_TRACES = 10_000;

const writerChoice = modelChoice.extend({
  schema: z.enum(SCHEMA_NAMES).or(stateSchema).optional().describe("Required if a strategy keeps a state."),
  ...capFields,
});

export const comparisonRequest = z.object({
  title: titleInput,
  traceIds: z.array(z.uuid()).min(1, "Choose at least one trace.").max(MAX_TRACES),
  /** "search" makes a plan, and charts a few of its settings. */
  specs: z.literal("search").or(z.array(z.string()).max(100)),
  /** Holds every strategy to this many tokens beyond the fixed prefix and the task. */
  budgetTokens: z.int().min(2).max(10_000_000).optional(),
  scenario: z
    .object({
      model: z.string().trim().min(1).max(200).optional(),
      cache: z.enum(["none", "5m", "1h"]).optional(),
      limitTokens: z.int().positive().optional(),
    })
    .default({}),
  writer: writerChoice.optional().describe("The model that writes summaries, records and state patches."),
});

export interface WorstStep extends Record<"position" | "thread" | "step" | "needed" | "missed", number> {
  extraUsd: number | null;
  /** The same as a share of what the step cost, which needs no price. Saved comparisons may lack it. */
  extraShare?: number | null;
}

/** A plan in one line. */
export type Brief = Omit<Gist, "scope">;

export function briefOf(plan: Plan): Brief {
  const { low, high } = plan.saving[DEFAULT_CHOICE].share;
  const saves = plan.agents.some(({ choices }) => headlineItems(choices[DEFAULT_CHOICE]).length > 0);
  return { answer: describePlan(plan, DEFAULT_CHOICE), change: saves ? { low: -high, high: -low } : null };
}

export const unnamed = (position: number) => `Trace ${position + 1}`;

type Result = StoredComparison["result"];

export interface StoredComparison {
  input: { kind: "chosen" | "search"; request: ComparisonRequest };
  result: {
    /** Written once, when the last trace is done, with the rates that were used. */
    report: ComparisonReport;
    series: SeriesPoint[];
    /** Where each strategy did worst, so that a page reads no row for each trace or step. */
    worst: { traces: WorstTrace[]; steps: WorstStep[] }[];
    /** One for each floor on retention, lowest first. */
    advice: Advice[];
    /** Every setting that a search tried, once it has tried them. Its request then names the few that it charts. */
    search: { settingsTried: number; points: SearchPoint[] };
    /** Written before all the rest. A trace's id in it is its position. Saved searches may lack it. */
    plan: Plan;
    brief: Brief;
  };
}

/** The minimum of facts kept, from an address. One that cannot be had gives the default. */
export const floorPercentInput = z.coerce
  .number()
  .int()
  .min(MIN_FLOOR_PERCENT)
  .max(100)
  .catch(DEFAULT_FLOOR * 100);

export const adviceIndex = (floorPercent = DEFAULT_FLOOR * 100) => floorPercent - MIN_FLOOR_PERCENT;

/** A comparison, with its advice for one floor on retention. */
export type ComparisonView = Published &
  StoredComparison["input"] & { [Part in "report" | "series" | "search" | "plan"]: Result[Part] | null } & {
    advice: Advice | null;
    /** Which of the plan's three is shown, exported and shared. */
    choice: ChoiceName;
    writer: z.input<typeof writer> | null;
  };

/** A search charts only a few of its settings, and at some minimums another one wins. */
export function unchartedWinner({ strategies }: ComparisonReport, { winner }: Pick<Judgement, "winner">) {
  return winner && !strategies.some(({ spec }) => spec === winner.spec) ? winner : null;
}

/** The one to examine unless the reader chooses: the verdict's, or else the first that loses a fact. */
export function mostTellingStrategy({ strategies }: ComparisonReport, { winner }: Judgement): number {
  const winning = strategies.findIndex(({ spec }) => spec === winner?.spec);
  const firstToLose = strategies.findIndex(({ stepsWithMisses }) => stepsWithMisses > 0);
  return winning > 0 ? winning : Math.max(1, firstToLose);
}
