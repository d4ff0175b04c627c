import type { Draft } from "@/lib/engine/plan/stack";
import type { PlanRequest, TraceStacks, TraceSurvey } from "@/lib/engine/plan/survey";
import type { StepRow } from "@/lib/engine/replay/replay-trace";
import type { ComparisonRequest } from "@/lib/engine/replay/request";
import type { TraceComparison } from "@/lib/engine/replay/trace-facts";
import type { WriterHost } from "@/lib/engine/replay/writer";
import type { ListedFile } from "./files";
import { type Finding, LogReader, type SessionPlan } from "./log-reader";

export interface CompareOptions {
  request: ComparisonRequest;
  perStep?: boolean;
  /** It cannot be sent to another thread. */
  host?: WriterHost;
}

/** What the commands do for each file and each trace. */
export interface Tasks {
  survey: { item: ListedFile; options: { usageOnly: boolean }; result: Finding[] };
  compare: {
    item: SessionPlan;
    options: CompareOptions;
    result: { comparison: TraceComparison; steps: StepRow[][]; warnings: string[] };
  };
  tryEach: { item: SessionPlan; options: PlanRequest; result: { name: string; survey: TraceSurvey } };
  tryTogether: { item: SessionPlan; options: { request: PlanRequest; draft: Draft }; result: TraceStacks };
}

export type TaskName = keyof Tasks;

export interface Job<Name extends TaskName> {
  task: Name;
  items: Tasks[Name]["item"][];
  options: Tasks[Name]["options"];
  /** How many of the items have been taken, in memory that the threads share. */
  taken: Int32Array;
}

/** Each with the position of its item. */
export type Results<Name extends TaskName> = [number, Tasks[Name]["result"]][];

export const reader = new LogReader();

const TASKS: {
  [Name in TaskName]: (item: Tasks[Name]["item"], options: Tasks[Name]["options"]) => Promise<Tasks[Name]["result"]>;
} = {
  survey: async (file, { usageOnly }) => reader.survey(file, usageOnly),

  async compare(session, { request, perStep, host }) {
    // A survey has no need of the strategies or the tokenizer's vocabulary, which are slow to load.
    const { compareTrace, compareWritten } = await import("@/lib/engine/replay/compare");
    const trace = reader.load(session);
    const steps = request.specs.map((): StepRow[] => []);
    const onStep = perStep ? (strategy: number, row: StepRow) => steps[strategy]?.push(row) : undefined;
    const comparison = host ? await compareWritten(trace, request, host, onStep) : compareTrace(trace, request, onStep);
    return { comparison, steps, warnings: trace.warnings.map((warning) => `${trace.name}: ${warning}`) };
  },

  async tryEach(session, request) {
    const { surveyTrace } = await import("@/lib/engine/plan/survey");
    const trace = reader.load(session);
    return { name: trace.name, survey: surveyTrace(trace, request) };
  },

  async tryTogether(session, { request, draft }) {
    const { stackTrace } = await import("@/lib/engine/plan/stack");
    return stackTrace(reader.load(session), request, draft);
  },
};

/** Takes items until none is left. */
export async function workOn<Name extends TaskName>({
  task,
  items,
  options,
  taken,
}: Job<Name>): Promise<Results<Name>> {
  const results: Results<Name> = [];
  for (;;) {
    const index = Atomics.add(taken, 0, 1);
    const item = items[index];
    if (!item) return results;
    results.push([index, await TASKS[task](item, options)]);
  }
}
