import { bucketCosts, PER_MILLION, type RateCard, ratesFor, usageCostUsd } from "@/lib/billing/rates";
import { promptTokens, type Usage } from "@/lib/trace/usage";
import type { WriterCall } from "./compactors";
import type { ReplayedStep } from "./loop";

/** What a strategy did over some calls. Tokens include the writer's calls. All but the peak add up over traces. */
const EMPTY = {
  calls: 0,
  input: 0,
  cacheRead: 0,
  cacheWrite: 0,
  output: 0,
  /** The agent's prompts alone. */
  promptTokens: 0,
  peakPrompt: 0,

  uncachedUsd: 0,
  cacheWriteUsd: 0,
  cacheReadUsd: 0,
  outputUsd: 0,
  writerUsd: 0,
  /** The part of `outputUsd` that paid for reasoning which a later prompt holds as plain text. */
  plainReasoningUsd: 0,

  writerCalls: 0,
  /** Those of the writer calls that the log holds. */
  loggedWriterCalls: 0,
  standInSteps: 0,
  needed: 0,
  missed: 0,
  assumed: 0,
  missSteps: 0,
  forcedSummaries: 0,
  overflowCalls: 0,
  rejectedCalls: 0,
  reasoningDroppedCalls: 0,
  plainReasoningBlocks: 0,
  sealedReasoningBlocks: 0,
  estimatedCalls: 0,
  unpricedCalls: 0,
};

export type Tally = typeof EMPTY;

const KEYS = Object.keys(EMPTY) as (keyof Tally)[];

export function sumTallies(parts: readonly Tally[]): Tally {
  const total = { ...EMPTY };
  for (const part of parts) {
    for (const key of KEYS)
      total[key] = key === "peakPrompt" ? Math.max(total[key], part[key]) : total[key] + part[key];
  }
  return total;
}

/** Null if any call is unpriced. */
export function tallyCostUsd(tally: Tally): number | null {
  if (tally.unpricedCalls > 0) return null;
  return tally.uncachedUsd + tally.cacheWriteUsd + tally.cacheReadUsd + tally.outputUsd + tally.writerUsd;
}

function addTokens(tally: Tally, usage: Usage): void {
  tally.input += promptTokens(usage);
  tally.cacheRead += usage.cacheRead ?? 0;
  tally.cacheWrite += (usage.cacheWrite ?? 0) + usage.cacheWriteLong;
  tally.output += usage.output;
}

export function writersOf({ terms: { card }, writerUsage, loggedWriters, authored }: ReplayedStep): WriterCall[] {
  const writers = [...loggedWriters];
  for (const { calls } of authored) writers.push(...calls);
  for (const usage of writerUsage) writers.push({ usage, card });
  return writers;
}

export function writerCostUsd(step: ReplayedStep, writers = writersOf(step)): number | null {
  if (!step.terms.card) return null;
  let usd = 0;
  for (const { card, usage } of writers) {
    if (!card) return null;
    usd += usageCostUsd(card, usage);
  }
  return usd;
}

function addCall(tally: Tally, usage: Usage, card: RateCard | null): void {
  tally.calls++;
  addTokens(tally, usage);
  if (!card) return;
  const costs = bucketCosts(card, usage);
  tally.uncachedUsd += costs.uncached;
  tally.cacheWriteUsd += costs.cacheWrite;
  tally.cacheReadUsd += costs.cacheRead;
  tally.outputUsd += costs.output;
}

export function addStep(tally: Tally, step: ReplayedStep): void {
  const { call, terms, usage, refetchUsage, needs } = step;
  const writers = writersOf(step);
  const writerUsd = writerCostUsd(step, writers);
  const input = promptTokens(usage);
  if (refetchUsage) addCall(tally, refetchUsage, terms.card);
  addCall(tally, usage, terms.card);
  for (const writer of writers) addTokens(tally, writer.usage);
  if (writerUsd === null) tally.unpricedCalls++;

  tally.promptTokens += input;
  tally.peakPrompt = Math.max(tally.peakPrompt, input);
  tally.writerUsd += writerUsd ?? 0;
  tally.writerCalls += writers.length;
  tally.loggedWriterCalls += step.loggedWriters.length;
  tally.standInSteps += Number(step.usedStandIn);
  tally.needed += needs.needed;
  tally.missed += needs.missed.length;
  tally.assumed += needs.assumed.length;
  tally.missSteps += Number(needs.missed.length > 0);
  tally.forcedSummaries += Number(step.atLimit === "summarised");
  tally.overflowCalls += Number(step.atLimit === "overflowed");
  tally.rejectedCalls += Number(step.acceptance === "rejected");
  tally.reasoningDroppedCalls += Number(step.acceptance === "drops-reasoning");
  tally.estimatedCalls += Number(call.usage === null);
  for (const { kind, sealed, tokens } of call.added) {
    if (kind !== "reasoning") continue;
    if (sealed) tally.sealedReasoningBlocks++;
    else tally.plainReasoningBlocks++;
    if (terms.card && !sealed)
      tally.plainReasoningUsd += (tokens * terms.tokenFactor * ratesFor(terms.card, input).output) / PER_MILLION;
  }
}
