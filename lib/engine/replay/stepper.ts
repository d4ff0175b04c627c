import {
  applyEdits,
  type Changes,
  type Compacting,
  compact,
  compactWith,
  freshMemory,
  receive,
  writeWith,
} from "@/lib/engine/strategies/compact";
import type { Json, Stage, StepView, WriteRequest, Written } from "@/lib/engine/strategies/types";
import { Prompt } from "@/lib/engine/trace/prompt";
import { isRequest } from "@/lib/engine/trace/prompt-block";
import { applyEvent, type SizedCall, type SizedEvent, stripReasoning } from "@/lib/engine/trace/sized";
import { plainUsage } from "@/lib/engine/trace/usage";
import { submit } from "./acceptance";
import { atLifetime, resized } from "./compactors";
import type { Course } from "./course";
import { forcedSummary, restoredAt, wouldCompact } from "./limit";
import { Meter, marksEndItself, type Terms, termsBut } from "./meter";
import { recordedSummaryTokens } from "./own-compaction";
import { OwnPrunes } from "./own-prunes";
import type { PreparedThread } from "./prepare";
import { Reach } from "./reach";
import { CutRequests, checkNeeds, NO_NEEDS, REFETCH_CALL_TOKENS, refetch } from "./retention";
import { withOwnReply } from "./service";
import type { ReplayedStep } from "./step";
import { writerOf } from "./summariser";
import { patchTokens, standInFor, WRITER_INSTRUCTION_TOKENS, writerCalls } from "./writer-bill";

const UNSENT = plainUsage(0, 0);

function stripsReasoning(call: SizedCall, recorded: Terms, terms: Terms): boolean {
  const { carried } = terms.rules.reasoning;
  if (carried === recorded.rules.reasoning.carried) return call.stripsReasoning;
  return carried === "never" || (carried === "turn" && call.added.some(isRequest));
}

function withoutReadLuck(terms: Terms, firstTokens: number): Terms {
  const { luck } = terms;
  // A client that caches nothing caches nothing the second time either.
  if (!luck?.readTokens) return terms;
  // No rule predicts a read on an unknown model, but its recorded one shows that it has a cache.
  return termsBut(terms, {
    luck: terms.cache ? { ...luck, read: "as-predicted" } : { ...luck, read: "further", warmTokens: firstTokens },
  });
}

/**
 * One thread under one strategy, between two steps. A step is `begin` and `finish`. A caller that waits for
 * text takes the parts of `finish` in turn: `compact`, `holdToLimit` and `send`.
 */
export class Stepper {
  private readonly reach: Reach;
  private readonly prompt: Prompt;
  private readonly meter: Meter;
  private readonly memory = freshMemory();
  private readonly cutRequests: CutRequests;
  private prunes: OwnPrunes | null;
  private readonly thread: PreparedThread;
  private nextId: number;
  /** Of the step under way. */
  private outputTokens = 0;
  private prunedLate = false;

  constructor(
    private readonly course: Course,
    private readonly stages: Stage[],
  ) {
    const { thread, traits, options } = course;
    this.thread = thread;
    this.reach = new Reach(thread.facts);
    this.prompt = new Prompt(options.observer ? [this.reach, options.observer] : [this.reach]);
    this.meter = new Meter(this.prompt);
    this.cutRequests = new CutRequests(thread.requestsHeldUntil);
    this.prunes = traits.keepsPrunes && !traits.keepsRecorded ? new OwnPrunes() : null;
    this.nextId = thread.nextId;
  }

  /** A copy for a strategy of the same traits that has done nothing so far. `states` are those of its stages. */
  fork(stages: Stage[], states: Json[]): Stepper {
    const fork = new Stepper(this.course, stages);
    fork.prompt.copy(this.prompt);
    fork.reach.copy(this.reach);
    fork.meter.copy(this.meter);
    Object.assign(fork.memory, this.memory, { states });
    fork.prunes = this.prunes?.clone() ?? null;
    fork.nextId = this.nextId;
    return fork;
  }

  /** The step that a fork's original had begun. */
  resume({ step, terms, writerUsage, loggedWriters }: ReplayedStep): ReplayedStep {
    const now = this.opened(step, terms);
    now.writerUsage.push(...writerUsage);
    now.loggedWriters.push(...loggedWriters);
    return now;
  }

  /** Takes in what the agent read and did before a call. The rest of the step fills in what this returns. */
  begin(step: number): ReplayedStep {
    const { thread, prompt, course } = this;
    const recorded = thread.terms[step] as Terms;
    const call = thread.calls[step] as SizedCall;
    const terms = course.terms[step] as Terms;
    const now = this.opened(step, terms);
    receive(prompt, call.added);
    if (stripsReasoning(call, recorded, terms)) stripReasoning(prompt);
    this.meter.arrive(terms);
    if (call.events.length > 0)
      this.repeat(now, course.keepsRecorded ? call.events : call.events.filter(({ automatic }) => !automatic));
    return now;
  }

  viewAt({ step, call }: ReplayedStep): StepView & { prompt: Prompt } {
    const { calls, windowTokens, peakPrompt, ownCompaction } = this.thread;
    const previousAt = step > 0 ? calls[step - 1]?.at : null;
    const view: StepView & { prompt: Prompt } = {
      step,
      prompt: this.prompt,
      windowTokens: windowTokens && Math.max(windowTokens, peakPrompt),
      idleSeconds: 0,
      ownCompaction,
    };
    // Had the field never held a whole number, V8 would drop this step's compiled code at each pause that is one.
    view.idleSeconds = call.at !== null && previousAt != null ? (call.at - previousAt) / 1000 : null;
    return view;
  }

  /** The rest of a step that has begun, with the offline writer. */
  finish(now: ReplayedStep): ReplayedStep {
    const write = (request: WriteRequest) => this.standIn(now, request);
    const changes = compactWith(this.stages, this.memory, this.viewAt(now), write);
    const forcing = this.holdToLimit(now, changes);
    if (forcing) writeWith(forcing, write);
    return this.send(now, changes);
  }

  compact(now: ReplayedStep): Compacting<Changes> {
    return compact({ stages: this.stages }, this.memory, this.viewAt(now));
  }

  /** Repeats what the agent would still have done by itself. Returns the summary that a full context forces, if any. */
  holdToLimit(now: ReplayedStep, changes: Changes): Compacting<void> | null {
    const { keepsRecorded, mayOverflow, limit } = this.course;
    if (keepsRecorded) return null;
    const { prompt } = this;
    const { step, call } = now;
    this.prunedLate = this.prunes?.repeat(prompt, step, call.events) ?? false;
    if (call.events.length > 0) {
      if (!mayOverflow && wouldCompact(call.events, prompt.tokens, limit)) {
        now.atLimit = "summarised";
        this.repeat(
          now,
          call.events.filter(({ automatic }) => automatic),
        );
        return null;
      }
      prompt.splice([{ remove: restoredAt(call), insert: [] }]);
    }
    if (prompt.tokens <= limit.tokens || mayOverflow) return null;
    now.atLimit = "summarised";
    const summary = forcedSummary(prompt, step, limit, this.thread.ownCompaction);
    return applyEdits([summary], this.memory, prompt, step, changes);
  }

  /** Answers a request for text with the offline writer's, and bills it. */
  standIn(now: ReplayedStep, request: WriteRequest): Written {
    const written = standInFor(request, this.thread, this.prompt, this.course.sizeOnly);
    now.writerUsage.push(...writerCalls(request, written.tokens, now.terms, this.meter));
    this.outputTokens += patchTokens(request);
    now.usedStandIn ||= written.standIn === true;
    return written;
  }

  send(now: ReplayedStep, changes: Changes): ReplayedStep {
    const { thread, prompt, meter } = this;
    const { traits, restates, keepsState, limit, options } = this.course;
    const { refetches, prices } = options;
    const { step, terms } = now;
    if (prompt.tokens > limit.tokens) now.atLimit = "overflowed";
    if (!restates) now.acceptance = submit(prompt, changes, terms.rules.reasoning);

    const request = {
      breakpoints: changes.breakpoints,
      // A state at the end is gone by the next step.
      cachesEnd: marksEndItself(terms) || !(restates || (keepsState && prompt.blocks.at(-1)?.kind === "state")),
      editedFrom: this.prunedLate ? 0 : changes.from,
    };
    const lacked = this.cutRequests.lackedAt(step, changes.cutRequests);
    now.needs = checkNeeds(thread.needs[step] ?? [], this.reach, now, lacked, refetches);
    let sentOn = terms;
    if (refetches && now.needs.missed.length > 0) {
      now.refetchUsage = meter.send(terms, request, REFETCH_CALL_TOKENS);
      // The step's luck is spent, and the second request finds the cache that the first one left.
      sentOn = withoutReadLuck(terms, prompt.tokens);
      prompt.append(refetch(now.needs.missed, thread.facts, step, () => this.nextId++));
    }
    now.usage = withOwnReply(meter.send(sentOn, request, this.outputTokens), terms.served);
    if (now.writerUsage.length > 0) now.writer = writerOf(terms, traits, prices);
    return now;
  }

  private opened(step: number, terms: Terms): ReplayedStep {
    const call = this.thread.calls[step] as SizedCall;
    this.outputTokens = call.outputTokens;
    return {
      step,
      call,
      terms,
      prompt: this.prompt,
      usage: UNSENT,
      writerUsage: [],
      writer: terms,
      loggedWriters: [],
      authored: [],
      refetchUsage: null,
      needs: NO_NEEDS,
      acceptance: "accepted",
      usedStandIn: false,
      atLimit: null,
    };
  }

  private repeat({ step, call, terms, loggedWriters, writerUsage }: ReplayedStep, events: SizedEvent[]): void {
    const { prompt } = this;
    const logged = this.course.options.loggedWriters
      ?.get(step)
      ?.filter(({ event }) => events.some((e) => e === call.events[event]));
    // The writer read the prompt, which a strategy may have made smaller than the recorded one.
    const factor = events[0]?.tokensBefore ? prompt.tokens / events[0].tokensBefore : 1;
    for (const writer of logged ?? [])
      loggedWriters.push({ ...writer, usage: atLifetime(resized(writer.usage, factor), terms) });
    if (!logged?.length && events.some(({ kind }) => kind === "compaction"))
      writerUsage.push(this.meter.sideRequest(terms, WRITER_INSTRUCTION_TOKENS, recordedSummaryTokens(events)));
    for (const event of events) applyEvent(prompt, event);
  }
}
