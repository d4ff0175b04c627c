// Most settings do nothing until a thread has grown, and many never act on a short one. Until its first edit a strategy
// sends the prompts that any other with its traits would, so those steps are replayed once for all of them.
import { groupBy } from "@/lib/engine/lists";
import type { Strategy } from "@/lib/engine/strategies/spec";
import type { Json, Stage, StepView } from "@/lib/engine/strategies/types";
import { courseOf } from "./course";
import type { PreparedThread } from "./prepare";
import { billingOf, type Outcome, type PreparedTrace, strategyFor, toOutcome, withUnreplayed } from "./replay-trace";
import type { ReplayedStep, ReplayOptions } from "./step";
import { Stepper } from "./stepper";
import { addStep, emptyTally, type Tally } from "./tally";
import { withToolChanges } from "./tool-changes";

interface Member {
  strategy: Strategy;
  tally: Tally;
}

/** The stages' next states, or null if any of them acts at this step. */
function statesIfIdle(stages: Stage[], states: Json[], view: StepView): Json[] | null {
  const next: Json[] = [];
  for (let index = 0; index < stages.length; index++) {
    const { state, edits, breakpoints } = (stages[index] as Stage).step(states[index] ?? null, view);
    if (breakpoints?.length || edits.some((edit) => edit.op !== "cut" || edit.ids.length > 0)) return null;
    next.push(state);
  }
  return next;
}

/**
 * Adds a thread's steps to the tallies of some strategies that have the same traits. Those that have never acted share
 * one tally, and each takes a copy when it first does.
 */
function tallyAlike(thread: PreparedThread, members: Member[], { options, counts }: ReturnType<typeof billingOf>) {
  const { strategy: first } = members[0] as Member;
  const withTools = withToolChanges(thread, first);
  const trunk = new Stepper(courseOf(thread, strategyFor(thread, first).traits, options), []);
  let waiting = members.map((member) => ({
    member,
    stages: strategyFor(thread, member.strategy).stages,
    states: [] as Json[],
  }));
  let tallies = new Set(members.map(({ tally }) => tally));

  function branch({ member, stages, states }: (typeof waiting)[number], from: ReplayedStep): void {
    const tally = Object.assign(emptyTally(), member.tally);
    member.tally = tally;
    const stepper = trunk.fork(stages, states);
    for (let step = from.step; step < thread.calls.length; step++) {
      const replayed = stepper.finish(step === from.step ? stepper.resume(from) : stepper.begin(step));
      if (counts(replayed)) addStep(tally, withTools(replayed));
    }
  }

  for (let step = 0; step < thread.calls.length; step++) {
    const now = trunk.begin(step);
    const view = trunk.viewAt(now);
    const { length } = waiting;
    waiting = waiting.filter((one) => {
      const states = length === 1 ? null : statesIfIdle(one.stages, one.states, view);
      if (states) one.states = states;
      else branch(one, now);
      return states;
    });
    if (waiting.length === 0) return;
    if (waiting.length < length) tallies = new Set(waiting.map(({ member }) => member.tally));
    if (!counts(trunk.finish(now))) continue;
    withTools(now);
    for (const tally of tallies) addStep(tally, now);
  }
}

function tallyTogether(trace: PreparedTrace, strategies: Strategy[], options: ReplayOptions): Map<Strategy, Tally> {
  const groups = Array.from(
    groupBy(strategies, ({ stages }) => JSON.stringify(stages.map(({ traits }) => traits))).values(),
    (alike) => {
      const tally = emptyTally();
      return alike.map((strategy): Member => ({ strategy, tally }));
    },
  );
  for (const [index, thread] of trace.threads.entries()) {
    const billing = billingOf(trace, index, options);
    for (const alike of groups) tallyAlike(thread, alike, billing);
  }
  const members = groups.flat();
  for (const tally of new Set(members.map(({ tally }) => tally))) withUnreplayed(tally, trace, options);
  return new Map(members.map(({ strategy, tally }) => [strategy, tally]));
}

/** What `replayTrace` gives for each strategy, to the last digit. */
export function replayTogether(trace: PreparedTrace, strategies: Strategy[], options: ReplayOptions): Outcome[] {
  const tallies = tallyTogether(trace, strategies, options);
  const missing = strategies.filter((strategy) => tallies.get(strategy)?.missed);
  const refetched = tallyTogether(trace, missing, { ...options, refetches: true });
  return strategies.map((strategy) => toOutcome(tallies.get(strategy) as Tally, refetched.get(strategy)));
}
