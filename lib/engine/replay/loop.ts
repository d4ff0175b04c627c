import type { PriceBook } from "@/lib/engine/billing/price-book";
import { applyEdits, type Compacting, compact, freshMemory, receive, writeWith } from "@/lib/engine/strategies/compact";
import type { Strategy } from "@/lib/engine/strategies/spec";
import type { WriteRequest, Written } from "@/lib/engine/strategies/types";
import { Prompt, type PromptObserver } from "@/lib/engine/trace/prompt";
import { isRequest } from "@/lib/engine/trace/prompt-block";
import { applyEvent, type SizedCall, type SizedEvent, stripReasoning } from "@/lib/engine/trace/sized";
import type { Usage } from "@/lib/engine/trace/usage";
import { type Acceptance, submit } from "./acceptance";
import type { Authored, ReplayWriter } from "./authored";
import { atLifetime, resized, type WriterCall } from "./compactors";
import { Holdings } from "./fact-index";
import { forcedSummary, limitUnder, recordedSummaryTokens, restoredAt, wouldCompact } from "./limit";
import { Meter, marksEndItself, type Terms } from "./meter";
import { ownCompactionOf } from "./own-compaction";
import { OwnPrunes } from "./own-prunes";
import type { PreparedThread } from "./prepare";
import { CutRequests, checkNeeds, type NeedCheck, REFETCH_CALL_TOKENS, refetch } from "./retention";
import { type Scenario, termsUnder, termsWith } from "./scenario";
import { withOwnReply } from "./service";
import { writerOf } from "./summariser";
import type { Waiting } from "./waiting";
import { patchTokens, standInFor, WRITER_INSTRUCTION_TOKENS, writerCalls } from "./writer-bill";

/** By step: the logged calls that wrote the text of one of its events. */
export type LoggedWriters = Map<number, (WriterCall & { event: number })[]>;

export interface ReplayOptions {
  scenario: Scenario;
  prices: PriceBook;
  /** Each step with a missed fact first pays for a call that fetches it again. */
  refetches?: boolean;
  observer?: PromptObserver;
  loggedWriters?: LoggedWriters;
}

export interface ReplayedStep {
  step: number;
  call: SizedCall;
  terms: Terms;
  /** As it was sent. It changes when the next step is asked for. */
  prompt: Prompt;
  usage: Usage;
  /** The writers' calls that the replay worked out, and the model that they are billed at. */
  writerUsage: Usage[];
  writer: Pick<Terms, "model" | "card">;
  loggedWriters: WriterCall[];
  /** The texts that were really written for it. */
  authored: Authored[];
  refetchUsage: Usage | null;
  needs: NeedCheck;
  acceptance: Acceptance;
  usedStandIn: boolean;
  /** The limit forced a summary at this step, or was passed. */
  atLimit: "summarised" | "overflowed" | null;
}

function stripsReasoning(call: SizedCall, recorded: Terms, terms: Terms): boolean {
  const { carried } = terms.rules.reasoning;
  if (carried === recorded.rules.reasoning.carried) return call.stripsReasoning;
  return carried === "never" || (carried === "turn" && call.added.some(isRequest));
}

/** Answers each request with the writer's text, which is also added to `authored`, or else with the stand-in's. */
function* waitingFor<Result>(
  compacting: Compacting<Result>,
  ask: (request: WriteRequest) => Promise<Authored> | null,
  standIn: (request: WriteRequest) => Written,
  authored: Authored[],
): Waiting<Result> {
  let next = compacting.next();
  while (!next.done) {
    const pending = ask(next.value);
    if (pending) yield pending.then((text) => void authored.push(text));
    next = compacting.next(pending ? (authored.at(-1) as Authored).written : standIn(next.value));
  }
  return next.value;
}

/**
 * Repeats a thread's recorded actions with the prompts that a strategy would have sent. With a writer it also yields
 * promises, each of which must have resolved before it is asked for more.
 */
export function replayThread(
  thread: PreparedThread,
  strategy: Strategy,
  options: ReplayOptions,
): Generator<ReplayedStep>;
export function replayThread(
  thread: PreparedThread,
  strategy: Strategy,
  options: ReplayOptions,
  writer: ReplayWriter | undefined,
): Generator<ReplayedStep | Promise<void>>;
export function* replayThread(
  thread: PreparedThread,
  strategy: Strategy,
  options: ReplayOptions,
  writer?: ReplayWriter,
): Generator<ReplayedStep | Promise<void>> {
  const { traits } = strategy;
  const holdings = new Holdings(thread.facts);
  const prompt = new Prompt(options.observer ? [holdings, options.observer] : [holdings]);
  const meter = new Meter(prompt);
  const memory = freshMemory();
  const cutRequests = new CutRequests(thread.requestsHeldUntil);
  const prunes = traits.keepsPrunes && !traits.keepsRecorded ? new OwnPrunes() : null;
  const limit = limitUnder(traits, thread, options.scenario.limitTokens);
  const ownCompaction = ownCompactionOf(thread);
  const windowTokens = thread.windowTokens && Math.max(thread.windowTokens, thread.peakPrompt);
  // What a stand-in says has no bearing on the cost, unless a real writer goes on to read it.
  const sizeOnly = options.refetches && !writer;
  let nextId = thread.nextId;

  for (let step = 0; step < thread.calls.length; step++) {
    const recorded = thread.terms[step] as Terms;
    const call = thread.calls[step] as SizedCall;
    const terms = termsWith(termsUnder(recorded, options.scenario, options.prices), traits, thread.role);
    const ask =
      writer &&
      ((request: WriteRequest) =>
        writer(request, { prompt, scale: thread.scale, card: terms.card, standIn: thread.write }));
    const writerUsage: Usage[] = [];
    const loggedWriters: WriterCall[] = [];
    const authored: Authored[] = [];
    let outputTokens = call.outputTokens;
    let usedStandIn = false;
    const write = (request: WriteRequest) => {
      const written = standInFor(request, thread, prompt, sizeOnly);
      writerUsage.push(...writerCalls(request, written.tokens, terms, meter));
      outputTokens += patchTokens(request);
      usedStandIn ||= written.standIn === true;
      return written;
    };
    const repeat = (events: SizedEvent[]) => {
      const logged = options.loggedWriters
        ?.get(step)
        ?.filter(({ event }) => events.some((e) => e === call.events[event]));
      // The writer read the prompt, which a strategy may have made smaller than the recorded one.
      const factor = events[0]?.tokensBefore ? prompt.tokens / events[0].tokensBefore : 1;
      for (const writer of logged ?? [])
        loggedWriters.push({ ...writer, usage: atLifetime(resized(writer.usage, factor), terms) });
      if (!logged?.length && events.some(({ kind }) => kind === "compaction")) {
        writerUsage.push(meter.sideRequest(terms, WRITER_INSTRUCTION_TOKENS, recordedSummaryTokens(events)));
      }
      for (const event of events) applyEvent(prompt, event);
    };

    receive(prompt, call.added);
    if (stripsReasoning(call, recorded, terms)) stripReasoning(prompt);
    meter.arrive(terms);
    if (call.events.length > 0) repeat(call.events.filter((event) => traits.keepsRecorded || !event.automatic));

    const previousAt = step > 0 ? thread.calls[step - 1]?.at : null;
    const idleSeconds = call.at !== null && previousAt != null ? (call.at - previousAt) / 1000 : null;
    const compacting = compact(strategy, memory, { step, prompt, windowTokens, idleSeconds, ownCompaction });
    const changes = ask ? yield* waitingFor(compacting, ask, write, authored) : writeWith(compacting, write);

    const prunedLate = prunes?.repeat(prompt, step, call.events);

    let atLimit: ReplayedStep["atLimit"] = null;
    const mayCompact = !traits.keepsRecorded && !traits.mayOverflow;
    const repeatsRecorded = mayCompact && wouldCompact(call.events, prompt.tokens, limit);
    if (!traits.keepsRecorded && !repeatsRecorded && call.events.length > 0)
      prompt.splice([{ remove: restoredAt(call), insert: [] }]);
    if (mayCompact) {
      if (repeatsRecorded || prompt.tokens > limit.tokens) atLimit = "summarised";
      if (repeatsRecorded) repeat(call.events.filter((event) => event.automatic));
      else if (atLimit) {
        const forcing = applyEdits([forcedSummary(prompt, step, limit, ownCompaction)], memory, prompt, step, changes);
        if (ask) yield* waitingFor(forcing, ask, write, authored);
        else writeWith(forcing, write);
      }
    }
    if (prompt.tokens > limit.tokens) atLimit = "overflowed";
    const acceptance = traits.restates ? "accepted" : submit(prompt, changes, terms.rules.reasoning);

    const request = {
      breakpoints: changes.breakpoints,
      // A state at the end is gone by the next step.
      cachesEnd:
        marksEndItself(terms) || !(traits.restates || (traits.keepsState && prompt.blocks.at(-1)?.kind === "state")),
      editedFrom: prunedLate ? 0 : changes.from,
    };
    const lacked = cutRequests.lackedAt(step, changes.cutRequests);
    const needs = checkNeeds(thread.needs[step] ?? [], holdings, lacked, options.refetches);
    const refetchUsage =
      options.refetches && needs.missed.length > 0 ? meter.send(terms, request, REFETCH_CALL_TOKENS) : null;
    const firstTokens = prompt.tokens;
    if (refetchUsage) prompt.append(refetch(needs.missed, thread.facts, step, () => nextId++));
    // After a refetch the step's luck is spent, and the second request finds the cache that the first one left.
    const sent = meter.send(refetchUsage ? withoutReadLuck(terms, firstTokens) : terms, request, outputTokens);
    yield {
      step,
      call,
      terms,
      prompt,
      usage: withOwnReply(sent, terms.served),
      writerUsage,
      writer: writerUsage.length > 0 ? writerOf(terms, traits, options.prices) : terms,
      loggedWriters,
      authored,
      refetchUsage,
      needs,
      acceptance,
      usedStandIn,
      atLimit,
    };
  }
}

function withoutReadLuck(terms: Terms, firstTokens: number): Terms {
  const { luck } = terms;
  // A client that caches nothing caches nothing the second time either.
  if (!luck?.readTokens) return terms;
  // No rule predicts a read on an unknown model, but its recorded one shows that it has a cache.
  return {
    ...terms,
    luck: terms.cache ? { ...luck, read: "as-predicted" } : { ...luck, read: "further", warmTokens: firstTokens },
  };
}
