import type { PriceBook } from "@/lib/engine/billing/price-book";
import { usageCostUsd } from "@/lib/engine/billing/rates";
import { BASELINE_SPEC, parseSpec, type Strategy } from "@/lib/engine/strategies/spec";
import type { Trace } from "@/lib/engine/trace/types";
import { addTokens, noTokens, type TokenCounts } from "@/lib/engine/trace/usage";
import type { ReplayWriter } from "./authored";
import { type CalibrationCounts, sumCalibration } from "./calibration";
import { type LoggedCalls, loggedCalls, loggedWriters } from "./logged-writers";
import { replayThread } from "./loop";
import { type PreparedThread, prepareThread } from "./prepare";
import type { ReplayedStep, ReplayOptions } from "./step";
import {
  addStep,
  addUnreplayed,
  emptyTally,
  type Tally,
  tallyCostUsd,
  tallyWeight,
  unpricedWeight,
  writersOf,
} from "./tally";
import { withToolChanges } from "./tool-changes";
import { billUnreplayed } from "./unreplayed";
import { atOnce, type Waiting } from "./waiting";
import { sumWriting, tallyOfText, type WritingTally } from "./writing-tally";

/** One of the agent's calls under a strategy. */
export interface StepRow extends TokenCounts {
  thread: number;
  step: number;
  costUsd: number | null;
  /** The writer's calls made just before it. */
  writerUsd: number | null;
  /** The weight of those of these calls that have no price. */
  unpricedWeight: number;
  needed: number;
  missed: number;
  assumed: number;
}

/** One trace under one strategy. */
export interface Outcome {
  tally: Tally;
  /** The cost if every step that misses a fact first pays for a call that fetches it again. Never less than without. */
  costWithRefetchUsd: number | null;
  /** The weight of the calls without a price, in that case. */
  unpricedWithRefetch?: number;
  writing?: WritingTally;
}

export interface PreparedTrace extends LoggedCalls {
  threads: PreparedThread[];
  calibration: CalibrationCounts;
}

export function prepareTrace(trace: Trace, prices: PriceBook): PreparedTrace {
  const threads = trace.threads.map((thread) => prepareThread(thread, prices, { format: trace.format }));
  return {
    threads,
    ...loggedCalls(trace),
    calibration: sumCalibration(threads.map((thread) => thread.calibration)),
  };
}

function toRow(thread: number, replayed: ReplayedStep): StepRow {
  const { step, usage, terms, needs } = replayed;
  const { input, cacheRead, cacheWrite, output } = addTokens(noTokens(), usage);
  // Nearly every step is one call with a price.
  const alone = terms.card && writersOf(replayed).length === 0 ? null : emptyTally();
  if (alone) addStep(alone, replayed);
  return {
    thread,
    step,
    input,
    cacheRead,
    cacheWrite,
    output,
    costUsd: terms.card && usageCostUsd(terms.card, usage),
    writerUsd: terms.card || alone?.writerUsd ? (alone?.writerUsd ?? 0) : null,
    unpricedWeight: alone ? unpricedWeight(alone) : 0,
    needed: needs.needed,
    missed: needs.missed.length,
    assumed: needs.assumed.length,
  };
}

/** A logged summary request has no history of its own to manage. */
export function strategyFor(thread: PreparedThread, strategy: Strategy): Strategy {
  return thread.role === "compactor" ? parseSpec(BASELINE_SPEC) : strategy;
}

/** The options for one of a trace's threads, and which of its steps are billed as its own. */
export function billingOf(trace: PreparedTrace, index: number, options: ReplayOptions) {
  const writers = loggedWriters(trace, index, (other) => trace.threads[other] as PreparedThread, options);
  const billedAsWriters = new Set(trace.links.flatMap(({ writer }) => (writer.thread === index ? writer.step : [])));
  const { scenario, prices, refetches, observer } = options;
  return {
    options: { scenario, prices, refetches, observer, loggedWriters: writers },
    counts: ({ call, step }: ReplayedStep) => !call.copied && !billedAsWriters.has(step),
  };
}

export function withUnreplayed(tally: Tally, { unreplayed }: PreparedTrace, options: ReplayOptions): Tally {
  for (const call of unreplayed) if (!call.host) addUnreplayed(tally, billUnreplayed(call, options));
  return tally;
}

/** `refetched` is the tally with refetches, which is needed only where a fact was missed. */
export function toOutcome(tally: Tally, refetched = tally, writing?: WritingTally): Outcome {
  // Fetched blocks can bring a summary forward to a luckier step. That is chance, and no saving to count on.
  const dearer = tallyWeight(refetched) < tallyWeight(tally) ? tally : refetched;
  return { tally, costWithRefetchUsd: tallyCostUsd(dearer), unpricedWithRefetch: unpricedWeight(dearer), writing };
}

function* tallyTrace(
  trace: PreparedTrace,
  strategy: Strategy,
  options: ReplayOptions,
  writer: ReplayWriter | undefined,
  onStep?: (thread: number, step: ReplayedStep) => void,
): Waiting<Tally> {
  const tally = emptyTally();
  for (const [index, thread] of trace.threads.entries()) {
    const billing = billingOf(trace, index, options);
    const steps = replayThread(thread, strategyFor(thread, strategy), billing.options, writer);
    const withTools = withToolChanges(thread, strategy);
    for (const step of steps) {
      if (step instanceof Promise) yield step;
      else if (billing.counts(step)) {
        const billed = withTools(step);
        addStep(tally, billed);
        onStep?.(index, billed);
      }
    }
  }
  return withUnreplayed(tally, trace, options);
}

export function* replaying(
  trace: PreparedTrace,
  strategy: Strategy,
  options: ReplayOptions,
  writer: ReplayWriter | undefined,
  onStep?: (row: StepRow) => void,
): Waiting<Outcome> {
  const texts: WritingTally[] = [];
  const tally = yield* tallyTrace(trace, strategy, options, writer, (thread, step) => {
    for (const text of step.authored) texts.push(...tallyOfText(text));
    onStep?.(toRow(thread, step));
  });
  const refetched =
    tally.missed > 0 ? yield* tallyTrace(trace, strategy, { ...options, refetches: true }, writer) : tally;
  return toOutcome(tally, refetched, sumWriting(texts));
}

/** With the offline writer. */
export function replayTrace(
  trace: PreparedTrace,
  strategy: Strategy,
  options: ReplayOptions,
  onStep?: (row: StepRow) => void,
): Outcome {
  return atOnce(replaying(trace, strategy, options, undefined, onStep));
}
