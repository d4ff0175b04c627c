import { bucketCosts, costsAt, PER_MILLION, ratesFor, usageCostUsd } from "@/lib/engine/billing/rates";
import { addTokens, type Usage } from "@/lib/engine/trace/usage";
import type { WriterCall } from "./compactors";
import type { Terms } from "./meter";
import type { ReplayedStep } from "./step";
import { weighingCard } from "./weights";

/** What a strategy did over some calls. Tokens include the writer's and the unreplayed calls. All but the peak add up over traces. */
export const emptyTally = () => ({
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
  unreplayedUsd: 0,
  /** The same for the calls without a price, as weights. */
  uncachedUnpriced: 0,
  cacheWriteUnpriced: 0,
  cacheReadUnpriced: 0,
  outputUnpriced: 0,
  writerUnpriced: 0,
  unreplayedUnpriced: 0,
  /** The part of the output's dollars and weights that paid for reasoning which a later prompt holds as plain text. */
  plainReasoningUsd: 0,

  unreplayedCalls: 0,
  writerCalls: 0,
  /** Those of the writer calls that the log holds. */
  loggedWriterCalls: 0,
  standInSteps: 0,
  needed: 0,
  missed: 0,
  assumed: 0,
  missSteps: 0,
  /** Calls made without a message of the user's that the strategy had cut. Each is one of the needed and the missed. */
  callsLackingRequests: 0,
  forcedSummaries: 0,
  overflowCalls: 0,
  rejectedCalls: 0,
  reasoningDroppedCalls: 0,
  plainReasoningBlocks: 0,
  sealedReasoningBlocks: 0,
  estimatedCalls: 0,
  unpricedCalls: 0,
});

export type Tally = ReturnType<typeof emptyTally>;

const KEYS = Object.keys(emptyTally()) as (keyof Tally)[];

export function sumTallies(parts: readonly Tally[]): Tally {
  const total = emptyTally();
  for (const key of KEYS) {
    let sum = 0;
    // A comparison that was under way during an upgrade has tallies without the newer keys.
    for (const part of parts) sum = key === "peakPrompt" ? Math.max(sum, part[key]) : sum + (part[key] ?? 0);
    total[key] = sum;
  }
  return total;
}

export const BUCKETS = ["uncached", "cacheWrite", "cacheRead", "output", "writer", "unreplayed"] as const;
export type Bucket = (typeof BUCKETS)[number];

const USD = BUCKETS.map((bucket) => `${bucket}Usd` as const);
const UNPRICED = BUCKETS.map((bucket) => `${bucket}Unpriced` as const);

const total = (tally: Tally, keys: (keyof Tally)[]) => keys.reduce((sum, key) => sum + (tally[key] ?? 0), 0);

/** Of the calls that have a price. Null if none has. */
export function tallyCostUsd(tally: Tally): number | null {
  const usd = total(tally, USD);
  return usd === 0 && tally.unpricedCalls > 0 ? null : usd;
}

export function unpricedWeight(tally: Tally): number {
  return total(tally, UNPRICED);
}

/** What shares of the cost are taken from: the dollars, and the weights of the calls that have no price. */
export function tallyWeight(tally: Tally): number {
  return total(tally, USD) + unpricedWeight(tally);
}

export function writersOf({
  writer: { model, card },
  writerUsage,
  loggedWriters,
  authored,
}: ReplayedStep): WriterCall[] {
  if (writerUsage.length + authored.length === 0) return loggedWriters;
  const writers = [...loggedWriters];
  for (const { calls } of authored) writers.push(...calls);
  for (const usage of writerUsage) writers.push({ model, usage, card });
  return writers;
}

/** Gives the size of its prompt. */
function addCall(tally: Tally, usage: Usage, { model, card, served }: Terms): number {
  const { uncached, cacheWriteLong, output } = usage;
  const read = usage.cacheRead ?? 0;
  const written = usage.cacheWrite ?? 0;
  const input = uncached + read + written + cacheWriteLong;
  tally.calls++;
  tally.input += input;
  tally.cacheRead += read;
  tally.cacheWrite += written + cacheWriteLong;
  tally.output += output;
  const weighing = card ?? weighingCard(model);
  const costs = served
    ? bucketCosts(weighing, usage)
    : costsAt(ratesFor(weighing, input), uncached, read, written, cacheWriteLong, output);
  if (card) {
    tally.uncachedUsd += costs.uncached;
    tally.cacheWriteUsd += costs.cacheWrite;
    tally.cacheReadUsd += costs.cacheRead;
    tally.outputUsd += costs.output;
  } else {
    tally.unpricedCalls++;
    tally.uncachedUnpriced += costs.uncached;
    tally.cacheWriteUnpriced += costs.cacheWrite;
    tally.cacheReadUnpriced += costs.cacheRead;
    tally.outputUnpriced += costs.output;
  }
  return input;
}

function addWhole(tally: Tally, bucket: "writer" | "unreplayed", call: WriterCall, ownModel: string | null): void {
  const { usage, card, model = ownModel } = call;
  const amount = usageCostUsd(card ?? weighingCard(model), usage);
  addTokens(tally, usage);
  if (!card) tally.unpricedCalls++;
  if (bucket === "writer") tally[card ? "writerUsd" : "writerUnpriced"] += amount;
  else tally[card ? "unreplayedUsd" : "unreplayedUnpriced"] += amount;
}

export function addUnreplayed(tally: Tally, call: WriterCall): void {
  tally.unreplayedCalls++;
  addWhole(tally, "unreplayed", call, null);
}

export function addStep(tally: Tally, step: ReplayedStep): void {
  const { call, terms, usage, refetchUsage, needs } = step;
  const writers = writersOf(step);
  if (refetchUsage) addCall(tally, refetchUsage, terms);
  const input = addCall(tally, usage, terms);
  for (const writer of writers) addWhole(tally, "writer", writer, terms.model);

  tally.promptTokens += input;
  tally.peakPrompt = Math.max(tally.peakPrompt, input);
  tally.writerCalls += writers.length;
  tally.loggedWriterCalls += step.loggedWriters.length;
  tally.standInSteps += Number(step.usedStandIn);
  tally.needed += needs.needed;
  tally.missed += needs.missed.length;
  tally.assumed += needs.assumed.length;
  tally.missSteps += Number(needs.missed.length > 0);
  tally.callsLackingRequests += Number(needs.lacksRequest);
  tally.forcedSummaries += Number(step.atLimit === "summarised");
  tally.overflowCalls += Number(step.atLimit === "overflowed");
  tally.rejectedCalls += Number(step.acceptance === "rejected");
  tally.reasoningDroppedCalls += Number(step.acceptance === "drops-reasoning");
  tally.estimatedCalls += Number(call.usage === null);
  for (const { kind, sealed, tokens } of call.added) {
    if (kind !== "reasoning") continue;
    if (sealed) {
      tally.sealedReasoningBlocks++;
      continue;
    }
    tally.plainReasoningBlocks++;
    const { output } = ratesFor(terms.card ?? weighingCard(terms.model), input, terms.served?.service);
    tally.plainReasoningUsd += (tokens * terms.tokenFactor * output) / PER_MILLION;
  }
}
