import { catalogueWindowTokens } from "@/lib/engine/billing/catalogue";
import type { PriceBook } from "@/lib/engine/billing/price-book";
import { usageCostUsd } from "@/lib/engine/billing/rates";
import { sum } from "@/lib/engine/stats/basics";
import { receive } from "@/lib/engine/strategies/compact";
import { offlineWriter } from "@/lib/engine/strategies/offline-writer";
import type { OwnCompaction } from "@/lib/engine/strategies/types";
import { Prompt } from "@/lib/engine/trace/prompt";
import { sizeThread } from "@/lib/engine/trace/size";
import { applyEvent, type SizedThread, stripReasoning } from "@/lib/engine/trace/sized";
import type { Thread } from "@/lib/engine/trace/types";
import { promptTokens } from "@/lib/engine/trace/usage";
import { type CalibrationCounts, sumCalibration } from "./calibration";
import { resized } from "./compactors";
import { FactIndex } from "./fact-index";
import { HabitFinder } from "./habits";
import { AGREEMENT_TOLERANCE, observeLuck } from "./luck";
import { Meter, PLAIN_REQUEST, plainTerms, type Terms, termsBut } from "./meter";
import { ownCompactionOf } from "./own-compaction";
import type { Need } from "./reach";
import { NeedFinder } from "./retention";
import { servedAs, withOwnReply } from "./service";
import { Shortfall } from "./shortfall";
import { weighingCard } from "./weights";

/** Everything about a thread that is the same under every strategy. */
export interface PreparedThread extends SizedThread {
  /** For each call, the conditions under which it was really billed. */
  terms: Terms[];
  needs: Need[][];
  requestsHeldUntil: NeedFinder["requestsHeldUntil"];
  facts: FactIndex;
  calibration: CalibrationCounts;
  peakPrompt: number;
  /** The context window as the log or the catalogue states it. */
  windowTokens: number | null;
  ownCompaction: OwnCompaction | null;
  write: ReturnType<typeof offlineWriter>;
}

function usesLongLifetime({ calls }: SizedThread): boolean {
  return sum(calls.map(({ usage }) => (usage?.cacheWriteLong ?? 0) - (usage?.cacheWrite ?? 0))) > 0;
}

/**
 * Walks the recorded prompts once: what each call needed, what the rules predict for it, and what luck it had. The
 * trace's format tells the agent's habits, which matter to every strategy but the baseline.
 */
export function prepareThread(
  source: Thread,
  prices: PriceBook,
  { findsNeeds = true, format = "" } = {},
): PreparedThread {
  const thread = sizeThread(source);
  const { totalUsage } = source;
  const facts = new FactIndex(findsNeeds ? thread : { ...thread, calls: [] });
  const needFinder = new NeedFinder(facts);
  const prompt = new Prompt([needFinder]);
  const meter = new Meter(prompt);
  const longLifetime = usesLongLifetime(thread);
  const habitFinder = new HabitFinder(prompt, format, thread.role, longLifetime);
  const shortfall = new Shortfall();
  const calibration = sumCalibration([]);
  const needs: Need[][] = [];
  let peakPrompt = 0;

  const terms = thread.calls.map((call, step): Terms => {
    const { model, at, usage } = call;
    receive(prompt, call.added);
    const edited =
      call.events.length > 0 || (call.stripsReasoning && prompt.reasoning().some((block) => block.step < step));
    if (call.stripsReasoning) stripReasoning(prompt);
    const card = prices.ratesAt(model, at);
    const habits = habitFinder.before(call);
    const served = usage ? servedAs(usage) : undefined;
    const byRule = termsBut(plainTerms(model, at, card, longLifetime), { habits, served });
    meter.arrive(byRule);
    for (const event of call.events) applyEvent(prompt, event);
    needs.push(needFinder.needsAt(step));
    peakPrompt = Math.max(peakPrompt, prompt.tokens);

    const prediction = meter.predict(byRule, PLAIN_REQUEST);
    const reading = (tokens: number) =>
      withOwnReply(meter.expect(byRule, { ...prediction, tokens }, call.outputTokens), byRule.served);
    // With one total for the thread, each call is taken to have used the cache as all of them did.
    const billed = usage ?? (totalUsage && resized(totalUsage, prompt.tokens / (promptTokens(totalUsage) || 1)));
    const editedByAgent = call.events.some(({ automatic }) => automatic);
    const withLuck = termsBut(byRule, { luck: billed && observeLuck(prompt, billed, prediction, editedByAgent) });
    habitFinder.after(call, prediction);
    meter.send(withLuck, PLAIN_REQUEST, call.outputTokens);

    if (call.copied) return withLuck;
    if (usage && call.predictedPrompt !== null)
      calibration.sizeErrors.push(Math.abs(call.predictedPrompt / prompt.tokens - 1));
    if (usage?.cacheRead != null && byRule.cache) {
      const agrees = Math.abs(prediction.tokens - usage.cacheRead) <= AGREEMENT_TOLERANCE * prompt.tokens;
      calibration.calls++;
      calibration.agreeing += Number(agrees);
      calibration.callsAfterEdit += Number(edited);
      calibration.agreeingAfterEdit += Number(edited && agrees);
      const rates = card ?? weighingCard(model);
      const recordedUsd = usageCostUsd(rates, usage);
      const expectedRead = shortfall.expectedRead(byRule.cache, prediction.tokens);
      calibration.recordedUsd += recordedUsd;
      calibration.errorUsd += usageCostUsd(rates, reading(expectedRead)) - recordedUsd;
      calibration.bareErrorUsd += usageCostUsd(rates, reading(prediction.tokens)) - recordedUsd;
      shortfall.note(byRule.cache, prediction.tokens, usage.cacheRead);
    }
    return withLuck;
  });

  calibration.errorUsd = Math.abs(calibration.errorUsd);
  calibration.bareErrorUsd = Math.abs(calibration.bareErrorUsd);
  const model = thread.calls.find((call) => call.model)?.model;
  const windowTokens = thread.windowTokens ?? (model ? catalogueWindowTokens(model) : null);
  // A spread would give threads many shapes, and every step reads from one.
  const { role, name, calls, scale, nextId } = thread;
  return {
    role,
    name,
    calls,
    scale,
    nextId,
    terms,
    needs,
    requestsHeldUntil: needFinder.requestsHeldUntil,
    facts,
    calibration,
    peakPrompt,
    windowTokens,
    ownCompaction: ownCompactionOf(thread),
    write: offlineWriter(thread.scale),
  };
}
