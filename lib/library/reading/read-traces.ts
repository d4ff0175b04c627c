import type { UnreadCounts } from "@/lib/engine/billing/spend-words";
import type { Minimums } from "@/lib/engine/plan/floors";
import type { PlanRequest } from "@/lib/engine/plan/survey";
import type { Trace } from "@/lib/engine/trace/types";
import { type Crew, type Effort, withCrew } from "./crew";
import { listFiles } from "./files";
import type { Input } from "./input";
import { LogReader, type SessionPlan } from "./log-reader";
import { sessionsIn } from "./sessions";
import type { CompareOptions } from "./trace-tasks";

function* loaded(sessions: SessionPlan[], reader: LogReader): Iterable<Trace> {
  for (const session of sessions) yield reader.load(session);
}

/** The traces without their text. Once they are given out, no session holds them any longer. */
function takeUsage(sessions: SessionPlan[]): Iterable<Trace> {
  const bare = sessions.map((session) => ({
    ...session,
    sources: session.sources.map((source) => {
      const log = source.usage as Trace;
      source.usage = undefined;
      return { log };
    }),
  }));
  return loaded(bare, new LogReader());
}

interface Work extends Effort {
  /** Is given the traces without their text as soon as the files have been read. */
  onUsage?: (traces: Iterable<Trace>) => void;
}

function withSessions<Result>(
  input: Input,
  { onUsage, ...effort }: Work,
  use: (sessions: SessionPlan[], crew: Crew, unread: UnreadCounts) => Result | Promise<Result>,
): Promise<Result> {
  const files = listFiles(input.sources);
  return withCrew(files, input.helper, effort, async (crew) => {
    const { sessions, unread } = sessionsIn(
      (await crew.map("survey", files, onUsage ? "both" : "whole")).flat(),
      input,
    );
    onUsage?.(takeUsage(sessions));
    return use(sessions, crew, unread);
  });
}

/** The traces that the files make, one at a time. */
export function readTraces(input: Input) {
  return withSessions(input, {}, (sessions, { desk }, unread) => ({ traces: loaded(sessions, desk.reader), unread }));
}

/** Each trace's comparison, in the order of the files. */
export function compareTraces(input: Input, options: CompareOptions) {
  const work = { strategies: options.request.specs.length, alone: options.host !== undefined };
  return withSessions(input, work, async (sessions, crew, unread) => ({
    compared: await crew.map("compare", sessions, options),
    unread,
  }));
}

/** About so many settings are tried on each trace. */
const PLAN_SETTINGS = 80;

/** Both of a plan's passes. */
export function planTraces(input: Input, request: PlanRequest, minimums: Minimums, onUsage?: Work["onUsage"]) {
  return withSessions(input, { strategies: PLAN_SETTINGS, onUsage }, async (sessions, crew, unread) => {
    const surveyed = await crew.map("tryEach", sessions, request);
    const traces = surveyed.map(({ name, survey }, index) => ({ id: `${index}`, name, weight: 1, survey }));
    // `inspect` has no need of the strategies, which are slow to load.
    const { draftPlan, needsStacks } = await import("@/lib/engine/plan/stack");
    const draft = draftPlan(traces, minimums);
    const stacks = needsStacks(draft) ? await crew.map("tryTogether", sessions, { request, draft }) : [];
    return { traces: traces.map((trace, index) => ({ ...trace, stacks: stacks[index] })), unread };
  });
}
