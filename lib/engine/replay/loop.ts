import type { Compacting } from "@/lib/engine/strategies/compact";
import type { Strategy } from "@/lib/engine/strategies/spec";
import type { Authored, ReplayWriter } from "./authored";
import { courseOf } from "./course";
import type { PreparedThread } from "./prepare";
import type { ReplayedStep, ReplayOptions } from "./step";
import { Stepper } from "./stepper";
import type { Waiting } from "./waiting";

/** `Stepper.finish` with a writer's text, where it gives any. */
function* finishWritten(
  stepper: Stepper,
  now: ReplayedStep,
  { scale, write }: PreparedThread,
  writer: ReplayWriter,
): Waiting<ReplayedStep> {
  const { prompt, terms, authored } = now;
  function* answering<Result>(compacting: Compacting<Result>): Waiting<Result> {
    let next = compacting.next();
    while (!next.done) {
      const pending = writer(next.value, { prompt, scale, card: terms.card, standIn: write });
      if (pending) yield pending.then((text) => void authored.push(text));
      next = compacting.next(pending ? (authored.at(-1) as Authored).written : stepper.standIn(now, next.value));
    }
    return next.value;
  }
  const changes = yield* answering(stepper.compact(now));
  const forcing = stepper.holdToLimit(now, changes);
  if (forcing) yield* answering(forcing);
  return stepper.send(now, changes);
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
  // What a stand-in says has no bearing on the cost, unless a real writer goes on to read it.
  const course = courseOf(thread, strategy.traits, options, options.refetches === true && !writer);
  const stepper = new Stepper(course, strategy.stages);
  for (let step = 0; step < thread.calls.length; step++) {
    const now = stepper.begin(step);
    yield writer ? yield* finishWritten(stepper, now, thread, writer) : stepper.finish(now);
  }
}
