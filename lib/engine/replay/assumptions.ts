import { describeCatalogue, priceBook } from "@/lib/engine/billing/price-book";
import { formatCount, formatCountOf, formatDate, formatPercent, formatTokens } from "@/lib/engine/format";
import { type Given, joinGiven } from "@/lib/engine/lists";
import { formatRange } from "@/lib/engine/range";
import { sum } from "@/lib/engine/stats/basics";
import { parseSpec, prunesAny } from "@/lib/engine/strategies/spec";
import { type CacheRule, modelRules, type ReasoningRule, RULES_DATE } from "@/lib/engine/trace/model-rules";
import type { Calibration } from "./calibration";
import type { ComparisonRequest } from "./request";
import type { StrategyResult } from "./results";
import type { ModelUse, TraceComparison } from "./trace-facts";
import { WRITER_INSTRUCTION_TOKENS } from "./writer-bill";

export interface Assumption {
  topic: string;
  text: string;
}

/** A topic has one text or several lines. One with nothing to say is left out. */
export function toAssumptions(topics: Record<string, Given | Given[]>): Assumption[] {
  return Object.entries(topics).flatMap(([topic, lines]) => {
    const text = joinGiven([lines].flat(), "\n");
    return text ? { topic, text } : [];
  });
}

export const UNKNOWN_RATES = "Unknown rates";

const CARRIED: Record<ReasoningRule["carried"], string> = {
  never: "Past reasoning is not billed again",
  turn: "Past reasoning is billed again until the next user message",
  always: "Past reasoning is billed again in every later call",
};

const LIMIT_SOURCES = {
  setting: "your setting",
  compaction: "the trace's own compaction point",
  window: "the model's window",
};

const UNPRICED_TEXT =
  "They are in every share and in no dollar figure. A share weighs their input, cache reads, cache writes and output by the provider's usual ratios. Where models are mixed, a small model's tokens count for a fifth of a large one's.";

function cacheText(rule: CacheRule | null, long: boolean): string {
  if (!rule) return "no cache rule is known, so only recorded reads are carried over";
  const minutes = ((long && rule.longTtlSeconds) || rule.ttlSeconds) / 60;
  const life = minutes >= 60 ? formatCountOf(minutes / 60, "hour") : `${minutes} minutes`;
  const limits = `from ${formatCount(rule.minTokens)} tokens, for ${life}`;
  if (rule.regime === "breakpoint")
    return `cached at breakpoints, each looking back ${rule.lookBack} ${rule.lookBackUnit}s, ${limits}`;
  if (rule.regime === "interval")
    return `the shared prefix is cached in steps of ${formatCountOf(rule.stepTokens, "token")}, ${limits}`;
  return `whole earlier requests are cached as units, ${limits}`;
}

function rulesText(models: readonly ModelUse[]): string {
  const byRules = new Map<string, Set<string>>();
  for (const { model, longCacheLifetime } of models) {
    const { cache, reasoning } = modelRules(model);
    const text = `${cacheText(cache, longCacheLifetime)}. ${CARRIED[reasoning.carried]}.`;
    byRules.set(text, (byRules.get(text) ?? new Set<string>()).add(model ?? "Unnamed model"));
  }
  return [
    ...[...byRules].map(([text, names]) => `${[...names].join(", ")}: ${text}`),
    `Rules as of ${RULES_DATE}.`,
  ].join("\n");
}

function limitText(traces: readonly TraceComparison[]): string {
  const limits = traces.flatMap(({ limit }) => limit ?? []);
  if (limits.length === 0) return "No context limit is known for these traces, so none is enforced.";
  const sizes = [...new Set(limits.map(({ tokens }) => tokens))];
  const range = formatRange({ low: Math.min(...sizes), high: Math.max(...sizes) }, formatTokens);
  const sources = [...new Set(limits.map(({ source }) => LIMIT_SOURCES[source]))].join(", or ");
  return `A strategy replaces the agent's automatic compaction. Past ${range} tokens (${sources}; never below the recorded peak) a summary is forced and billed. Only full history may overflow.`;
}

function calibrationText({ cacheReadAgreementAfterEdit, callsAfterEdit, promptSizeError, edits }: Calibration): string {
  return joinGiven([
    "Misses and warm starts that the rules do not explain are given to every strategy alike.",
    cacheReadAgreementAfterEdit !== null &&
      `Just after a recorded edit of the history, the rules predicted ${formatPercent(cacheReadAgreementAfterEdit)} of ${formatCountOf(callsAfterEdit, "cache read")}.`,
    promptSizeError !== null &&
      `The prompt's size after ${formatCountOf(edits, "recorded compaction or prune", "recorded compactions and prunes")} was predicted to within ${formatPercent(promptSizeError)} at the median.`,
  ]);
}

const SERVICE_ON_ANOTHER_MODEL =
  " A call keeps its searches and its audio. It keeps a service tier or a region only with the same provider, and fast mode only on the same model.";

function whatIfText({ model, cache }: ComparisonRequest["scenario"]): string | false {
  const changes = [
    model && `the prices, tokenizer and cache rules of ${model}`,
    cache && (cache === "none" ? "no prompt cache" : `a cache lifetime of ${cache} where the provider offers it`),
  ];
  return (
    changes.some(Boolean) &&
    `Every row, the baseline too, is simulated with ${changes.filter(Boolean).join(" and ")}. The agent is assumed to take the same actions.${model ? SERVICE_ON_ANOTHER_MODEL : ""}`
  );
}

/** It goes into shared links as it is, so it names neither the model nor the schema's fields. */
function writerText({ writer, pricing }: ComparisonRequest): string {
  if (!writer)
    return `No model was called. Excerpts of the past take the place of written text, billed at the stated budget on the agent's own model, with up to ${WRITER_INSTRUCTION_TOKENS} tokens of instructions a call. A state's patches are billed as the agent's output. Facts that only an estimated summary holds are "assumed", and count as lost.`;
  const rates = priceBook(pricing).ratesAt(writer.model, Date.now())
    ? "at its own prices"
    : "at the agent's prices, since it has none";
  return `A model wrote each summary, record and state patch from earlier steps only, and its text counts towards facts kept. Its calls are billed on the tokens that they took, ${rates}, whether the text was accepted, rejected or already kept. It reads a summary's sources without the agent's cache. Another writing would give other figures.`;
}

/** What the figures rest on, in words. A saved comparison keeps them as they were when it ran. */
export function assumptionsOf(
  request: ComparisonRequest,
  traces: readonly TraceComparison[],
  { strategies, models, calibration }: { strategies: StrategyResult[]; models: ModelUse[]; calibration: Calibration },
): Assumption[] {
  const { scenario, pricing } = request;
  const baseline = traces.flatMap(({ outcomes }) => outcomes[0]?.tally ?? []);
  const estimated = sum(baseline.map((tally) => tally.estimatedCalls));
  const compactions = sum(baseline.map((tally) => tally.writerCalls - tally.loggedWriterCalls));
  const discount = pricing.discount > 0 ? `, less your discount of ${formatPercent(pricing.discount, 1)}` : "";
  return toAssumptions({
    "What if": whatIfText(scenario),
    Prices: `List prices at each call's own date, from ${describeCatalogue(pricing)}${discount}. Calls without a date are priced as of ${formatDate(pricing.undatedAt)}. Use under a subscription is not cash.`,
    [UNKNOWN_RATES]: [...new Set(traces.flatMap(({ unknownRates = [] }) => unknownRates))],
    "Unpriced calls": baseline.some(({ unpricedCalls }) => unpricedCalls > 0) && UNPRICED_TEXT,
    "Cache rules": scenario.cache !== "none" && rulesText(models),
    Calibration: calibration.calls > 0 && calibrationText(calibration),
    "Context limit": limitText(traces),
    Estimates: joinGiven([
      estimated > 0 &&
        `${formatCountOf(estimated, "call")} logged no usage, so their tokens are estimated from the text, and fitted to the total if the log has one.`,
      compactions > 0 &&
        `The baseline includes an estimate for ${formatCountOf(compactions, "compaction")} whose own call the log does not hold.`,
    ]),
    Writer: strategies.some(({ usesStandIn, writing }) => usesStandIn || writing) && writerText(request),
    LLMLingua:
      prunesAny(request.specs) &&
      "LLMLingua-2's model really pruned the text, and the machine that runs it is not priced. A fact counts as kept if it is still spelled out, even where the words that explained it are gone.",
    "JSON state":
      strategies.some(({ spec }) => parseSpec(spec).stages.some(({ name }) => name === "state")) &&
      "A state needs a schema beforehand. Facts that the agent did not notice when it saw them are lost for good. It does not suit audits, where the history is the product. Weak models overwrite its fields.",
  });
}
