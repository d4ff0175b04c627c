import type { PlanRequest } from "@/lib/engine/plan/survey";
import { sumOf } from "@/lib/engine/stats/basics";
import { sampleByCost } from "@/lib/engine/stats/resample";
import type { Billed } from "@/lib/engine/trace/within";
import type { TaskOutput, Threads } from "@/lib/server/tasks";
import type { Context } from "../service";
import { keptOrMade, loosened, makeAhead, type Versioned } from "../traces/kept";

/** For a plan that someone waits for. More would add minutes, and take little from an interval. */
const QUICK_TRACES = 500;
/** Of the work. */
const FIRST_PASS = 0.8;

interface Listed extends Versioned {
  /** The plan refers to a trace by these two. */
  id: string;
  name: string;
  /** It decides the chance of being in a sample. */
  cost: number;
}

interface Terms {
  request: PlanRequest;
  /** The calls that count. */
  within?: Billed;
  signal: AbortSignal;
}

type FirstPass = "surveyPacked" | "searchPacked";

interface PlanOrder<Task extends FirstPass> extends Terms {
  /** The default keeps only what a plan needs. */
  task?: Task;
  traces: Listed[];
  /** The length of the period that `within` gives. */
  days?: number;
  mostTraces?: number;
  onProgress?(share: number): void;
}

const termsOf = ({ request: { scenario }, within }: Terms, trace: Versioned) => ({
  scenario,
  within: within && loosened(within, trace),
});

/** As many as a plan can be made from. One thread holds what was found in all of them, at up to 0.1 MB each. */
export const mostTracesIn = ({ heapMb }: Threads) => Math.min(10_000, Math.max(QUICK_TRACES, 5 * (heapMb - 128)));

const eachUnder = (terms: Terms) => ({
  ...{ pricing: terms.request.pricing, signal: terms.signal },
  termsOf: (trace: Versioned) => termsOf(terms, trace),
});

/** Keeps the first pass for a later plan. */
export const surveyAhead = (context: Context, terms: Terms, listed: Versioned[], onDone: () => void) =>
  makeAhead(context, { ...eachUnder(terms), task: "surveyPacked", listed, onDone });

/** Both passes, over what is not kept from earlier ones. A trace that is deleted meanwhile is left out. */
export async function computePlan<Task extends FirstPass = "surveyPacked">(context: Context, order: PlanOrder<Task>) {
  const { threads } = context;
  const { task = "surveyPacked" as Task, request, days, signal, mostTraces = QUICK_TRACES } = order;
  const sample = sampleByCost(order.traces, ({ cost }) => cost, mostTraces)
    .map(({ unit, weight }) => ({ ...unit, weight }))
    .sort((a, b) => b.cost - a.cost);
  const totalCost = sumOf(sample, ({ cost }) => cost);
  let progress = 0;
  const advance = (share: number) => (trace: Listed) => {
    progress += share * (totalCost > 0 ? trace.cost / totalCost : 1 / sample.length);
    order.onProgress?.(Math.min(1, progress));
  };

  const surveys = await keptOrMade<FirstPass, (typeof sample)[number]>(context, {
    ...eachUnder(order),
    task,
    listed: sample,
    onDone: advance(FIRST_PASS),
  });
  const surveyed = surveys.map(([trace, survey]) => ({ ...trace, survey: survey as TaskOutput<Task> }));
  const draft = await threads.run("draftPassed", surveyed, { signal });
  const stacked =
    draft &&
    (await keptOrMade(context, {
      ...{ task: "stackPacked" as const, listed: surveyed, pricing: request.pricing, signal },
      termsOf: (trace) => ({ ...termsOf(order, trace), draft }),
      onDone: advance(1 - FIRST_PASS),
    }));
  const traces = stacked?.map(([trace, stacks]) => ({ ...trace, stacks })) ?? surveyed;
  return { plan: await threads.run("planPassed", { traces, days }, { signal }), traces };
}
