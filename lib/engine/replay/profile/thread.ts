import type { PriceBook } from "@/lib/engine/billing/price-book";
import { type RateCard, usageCostUsd } from "@/lib/engine/billing/rates";
import { BASELINE_SPEC, parseSpec } from "@/lib/engine/strategies/spec";
import type { SizedCall, SizedEvent } from "@/lib/engine/trace/sized";
import type { Thread } from "@/lib/engine/trace/types";
import { promptTokens, type Usage } from "@/lib/engine/trace/usage";
import { replayThread } from "../loop";
import type { Terms } from "../meter";
import { type PreparedThread, prepareThread } from "../prepare";
import type { Part } from "./blocks";
import { type Account, Ledger } from "./ledger";
import { type CacheMiss, missOf } from "./misses";
import { amountBetween, tariffOf } from "./tariff";

export interface Basis {
  /** What every amount is in. It is tokens, input and output alike, where a price is missing. */
  unit: "usd" | "tokens";
  /** Recorded amounts leave out the calls without usage. They are estimated only if no call has any. */
  evidence: "recorded" | "estimated";
}

export type EventKind = Exclude<SizedEvent["kind"], "correction">;

export interface CallProfile {
  step: number;
  input: number;
  output: number;
  tokensByPart: Record<Part, number>;
  estimated: boolean;
  /** It is billed in another trace, so its amounts are zero. */
  copied: boolean;
  /** It is a part of this trace's bill. */
  counts: boolean;
  amount: number;
  rereadAmount: number;
  outputAmount: number;
  /** The part of `outputAmount` that paid for reasoning. */
  reasoningAmount: number;
  miss: CacheMiss | null;
  event: EventKind | null;
}

/** A call whose usage the log lacks. */
export interface Unlogged {
  kind: "call" | "compaction";
  step: number;
  input: number;
  costUsd: number | null;
}

export interface ThreadProfile {
  calls: CallProfile[];
  sized: SizedCall[];
  accounts: Account[];
  unlogged: Unlogged[];
}

export function eventOf({ events }: SizedCall): EventKind | null {
  const kinds = events.flatMap(({ kind }) => (kind === "correction" ? [] : kind));
  return kinds.includes("compaction") ? "compaction" : (kinds[0] ?? null);
}

export function profileThread(source: Thread, prices: PriceBook, basis: Basis): ThreadProfile {
  // Looking for facts would take most of the time, and a bill does not depend on them.
  const thread = prepareThread(source, prices, { findsNeeds: false });
  return profilePrepared(thread, prices, basis.evidence, ({ card }) => (basis.unit === "usd" ? card : null));
}

/** Amounts are at the rates that `cardOf` gives, or in tokens where it gives none. */
export function profilePrepared(
  thread: PreparedThread,
  prices: PriceBook,
  evidence: Basis["evidence"],
  cardOf: (terms: Terms) => RateCard | null,
): ThreadProfile {
  const ledger = new Ledger();
  const usesCache = thread.calls.some(({ usage }) => (usage?.cacheRead ?? 0) > 0);
  const calls: CallProfile[] = [];
  const unlogged: Unlogged[] = [];

  for (const replayed of replayThread(thread, parseSpec(BASELINE_SPEC), { scenario: {}, prices, observer: ledger })) {
    const { step, call, terms, prompt } = replayed;
    const usage = call.usage ?? replayed.usage;
    const counts = !call.copied && (call.usage !== null || evidence === "estimated");
    const tariff = tariffOf(usage, cardOf(terms), Number(counts));
    const charged = ledger.charge(prompt, tariff);

    const note = (kind: Unlogged["kind"], sent: Usage) =>
      unlogged.push({ kind, step, input: promptTokens(sent), costUsd: terms.card && usageCostUsd(terms.card, sent) });
    if (!call.copied) {
      if (!counts) note("call", usage);
      for (const sent of replayed.writerUsage) note("compaction", sent);
    }

    const input = promptTokens(usage);
    const canMiss = usesCache && counts && call.usage?.cacheRead != null;
    const inputAmount = amountBetween(tariff, 0, input);
    const outputAmount = usage.output * tariff.outputRate;
    calls.push({
      step,
      input,
      output: usage.output,
      counts,
      tokensByPart: { ...ledger.tokensByPart },
      estimated: call.usage === null,
      copied: call.copied === true,
      amount: inputAmount + outputAmount,
      rereadAmount: Math.max(0, inputAmount - charged.newAmount),
      outputAmount,
      reasoningAmount: call.reasoningTokens * tariff.outputRate,
      miss: canMiss ? missOf(replayed, thread.calls[step - 1], tariff, charged) : null,
      event: eventOf(call),
    });
  }
  return { calls, sized: thread.calls, accounts: ledger.close(), unlogged };
}
