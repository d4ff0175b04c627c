import type { PriceBook } from "@/lib/engine/billing/price-book";
import { usageCostUsd } from "@/lib/engine/billing/rates";
import { dayIn } from "@/lib/engine/calendar";
import { groupBy } from "@/lib/engine/lists";
import { type LoggedCalls, loggedCalls, loggedWriters } from "@/lib/engine/replay/logged-writers";
import { replayThread } from "@/lib/engine/replay/loop";
import { type PreparedThread, prepareThread } from "@/lib/engine/replay/prepare";
import { addStep, sumTallies, tallyCostUsd } from "@/lib/engine/replay/tally";
import { billUnreplayed, type Unreplayed } from "@/lib/engine/replay/unreplayed";
import { sumOf } from "@/lib/engine/stats/basics";
import { BASELINE_SPEC, parseSpec } from "@/lib/engine/strategies/spec";
import { revised } from "@/lib/engine/trace/prompt-block";
import type { Thread, Trace } from "@/lib/engine/trace/types";
import type { Change, Undo, Undone } from "./kind";
import { kindOf } from "./registry";

/** The rig holds a replay with other prompts to this share of the bill. */
const PROMPT_ERROR = 0.03;
/** Of the saving, where the prompts stay and only the cache's timing or the tokenizer is simulated. */
const PRICE_ERROR = 0.1;

/** What the same work would have cost more under the old setting, on one day. */
export interface DaySaved {
  day: string;
  low: number;
  high: number;
}

export interface Replayed {
  days: DaySaved[];
  /** How far the replay itself may be off. */
  errorUsd: number;
  /** The compactions that were paid for and not logged, which the recorded bill lacks. */
  unloggedUsd: number;
  /** Calls that are left out for want of a price, under either setting. */
  unpricedCalls: number;
}

interface Line {
  at: number | null;
  usd: number | null;
  unloggedUsd?: number;
}

type Pair = [paid: Line, otherwise: Line];

interface Replaying {
  logged: LoggedCalls;
  threads: PreparedThread[];
  prices: PriceBook;
}

function withoutRepeats({ thread, repeats, ...undone }: Undone): Undone {
  const calls = thread.calls.map((call) => ({
    ...call,
    added: call.added.map((block) => (repeats?.has(block.answers ?? block.id) ? revised(block, { tokens: 0 }) : block)),
  }));
  return { ...undone, repeats, thread: { ...thread, calls } };
}

/** A line for each step. One that did nothing but repeat is not made, and leaves its new input for the next to pay. */
function linesOf({ logged, threads, prices }: Replaying, index: number, undone: Undone): Line[] {
  const { thread, spec = BASELINE_SPEC, limitTokens, repeats } = undone;
  const options = { scenario: { limitTokens }, prices };
  const writers = loggedWriters(logged, index, (other) => threads[other] as PreparedThread, options);
  return Array.from(replayThread(thread, parseSpec(spec), { ...options, loggedWriters: writers }), (step): Line => {
    const { at, actions, copied } = step.call;
    if (copied) return { at, usd: 0 };
    const isSpared = actions.length > 0 && actions.every(({ id }) => repeats?.has(id));
    const tally = sumTallies([]);
    addStep(tally, step);
    const usd = tally.unpricedCalls > 0 ? null : tallyCostUsd(tally);
    return {
      at,
      usd: usd && isSpared ? usd - tally.cacheReadUsd - tally.outputUsd : usd,
      unloggedUsd: tally.loggedWriterCalls > 0 ? 0 : tally.writerUsd,
    };
  });
}

function unreplayedPairs({ logged, prices }: Replaying, undo: Undo): Pair[] {
  const lineOf = (call: Unreplayed, model?: string): Line => {
    const { card, usage } = billUnreplayed(call, { scenario: { model }, prices });
    return { at: call.at, usd: card && usageCostUsd(card, usage) };
  };
  return logged.unreplayed.flatMap((call): Pair[] => {
    const model = undo.modelOf?.(call);
    return model ? [[lineOf(call), lineOf(call, model)]] : [];
  });
}

const savedBy = ([paid, otherwise]: Pair) =>
  paid.usd === null || otherwise.usd === null ? 0 : otherwise.usd - paid.usd;

/** The calls that the old setting would have billed otherwise: with every step as it was, and without the repeats. */
function pairsUnder(replaying: Replaying, sources: Thread[], undo: Undo): Pair[][] {
  const perThread = replaying.threads.flatMap((thread, index) => {
    const undone = thread.role !== "compactor" && undo.thread(thread, sources[index] as Thread);
    if (!undone) return [];
    const { newSpec, limitTokens } = undone;
    const paid = linesOf(
      replaying,
      index,
      newSpec ? { thread: undone.thread, spec: newSpec, limitTokens } : { thread },
    );
    const paired = (other: Undone) => linesOf(replaying, index, other).map((line, step) => [paid[step], line] as Pair);
    const asItWent = paired({ ...undone, repeats: undefined });
    return { asItWent, spared: undone.repeats?.size ? paired(withoutRepeats(undone)) : asItWent };
  });
  const apart = unreplayedPairs(replaying, undo);
  return (["asItWent", "spared"] as const).map((way) => [...perThread.flatMap((own) => own[way]), ...apart]);
}

/** Replays a trace that was made under a change as it would have gone under the `old` setting. */
export function replayOld(
  trace: Trace,
  { change, old, timeZone }: { change: Change; old: unknown; timeZone: string },
  prices: PriceBook,
): Replayed {
  const kind = kindOf(change);
  const { format, threads: sources } = trace;
  const threads = sources.map((thread) => prepareThread(thread, prices, { format, findsNeeds: false }));
  const replaying = { threads, prices, logged: loggedCalls(trace) };
  const ways = (kind.undo?.(old, change, prices) ?? [])
    .flatMap((undo) => pairsUnder(replaying, sources, undo))
    .sort((a, b) => sumOf(a, savedBy) - sumOf(b, savedBy));
  const [least = [], most = least] = [ways[0], ways.at(-1)];

  const startedAt = sources.flatMap(({ calls }) => calls).find(({ at }) => at !== null)?.at ?? 0;
  const byDay = (pairs: Pair[]) => groupBy(pairs, ([{ at }]) => dayIn(at ?? startedAt, timeZone));
  const [lows, highs] = [byDay(least), byDay(most)];
  const days = [...new Set([...lows.keys(), ...highs.keys()])].map((day) => ({
    day,
    low: sumOf(lows.get(day) ?? [], savedBy),
    high: sumOf(highs.get(day) ?? [], savedBy),
  }));
  return {
    days,
    errorUsd: kind.editsPrompts
      ? PROMPT_ERROR * sumOf(least, ([, { usd }]) => usd ?? 0)
      : PRICE_ERROR * Math.abs(sumOf(least, savedBy)),
    unloggedUsd: sumOf(most, ([paid]) => paid.unloggedUsd ?? 0),
    unpricedCalls: most.filter((pair) => pair.some(({ usd }) => usd === null)).length,
  };
}
