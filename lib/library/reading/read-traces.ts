import { availableParallelism } from "node:os";
import type { UnreadCounts } from "@/lib/engine/billing/spend-words";
import { statusOf } from "@/lib/engine/importers/error";
import type { TraceFile } from "@/lib/engine/importers/format";
import type { Minimums } from "@/lib/engine/plan/floors";
import type { PlanRequest } from "@/lib/engine/plan/survey";
import { sum } from "@/lib/engine/stats/basics";
import type { Trace } from "@/lib/engine/trace/types";
import { Crew } from "./crew";
import { listFiles } from "./files";
import { type Finding, LogReader, type SessionPlan } from "./log-reader";
import { planSessions } from "./sessions";
import type { CompareOptions } from "./trace-tasks";

export interface Input {
  /** Paths, or files' bytes. */
  sources: readonly (string | TraceFile)[];
  warn(message: string): void;
  /** The program of a helper thread. Without one, the calling thread does all the work. */
  helper?: string;
}

/** Each thread holds a trace of its own. */
const MAX_THREADS = 8;
/** It is worth starting a thread for so many bytes to read. */
const THREAD_BYTES = 16e6;
/** So many strategies take as long to replay as a trace takes to read. */
const STRATEGIES_PER_READING = 10;

function* loaded(sessions: SessionPlan[], reader: LogReader): Iterable<Trace> {
  for (const session of sessions) yield reader.load(session);
}

/** Takes the logs' usage out of the findings, so that it is not kept, and makes traces of it. */
function takeUsage(findings: Finding[]): Iterable<Trace> {
  const bare = findings.map((finding): Finding => {
    if (!("log" in finding)) return finding;
    const { usage, ...log } = finding.log;
    finding.log = log;
    return { log: { ...log, source: { log: usage as Trace } } };
  });
  return loaded(
    planSessions(bare, () => {}),
    new LogReader(),
  );
}

interface Work {
  usageOnly?: boolean;
  strategies?: number;
  maxThreads?: number;
  /** Is given the traces without their text as soon as the files have been read, if there are any. */
  onUsage?: (traces: Iterable<Trace>) => void;
}

/** Surveys the files, with as many threads as the work is worth. Files that fail are named; if all do, that is an error. */
async function withSessions<Result>(
  { sources, warn, helper }: Input,
  { usageOnly = false, strategies = 0, maxThreads = MAX_THREADS, onUsage }: Work,
  use: (sessions: SessionPlan[], crew: Crew, unread: UnreadCounts) => Result | Promise<Result>,
): Promise<Result> {
  const files = listFiles(sources);
  const bytes = sum(files.map((file) => ("error" in file ? 0 : (file.sizeBytes ?? 0))));
  const worthwhile = Math.floor((bytes * (1 + strategies / STRATEGIES_PER_READING)) / THREAD_BYTES);
  const crew = new Crew(Math.min(worthwhile, availableParallelism(), maxThreads), helper);
  try {
    const wanted = onUsage ? "both" : "whole";
    const findings = (await crew.map("survey", files, usageOnly ? "usage" : wanted)).flat();
    if (onUsage && findings.some((finding) => "log" in finding)) onUsage(takeUsage(findings));
    const sessions = planSessions(findings, warn);
    const unread = { failed: 0, skipped: 0 };
    for (const finding of findings) if ("error" in finding) unread[statusOf(finding.code)]++;
    if (sessions.length === 0) {
      const causes = findings.flatMap((finding) => ("error" in finding ? `${finding.name}: ${finding.error}` : []));
      const names = sources.map((source) => (typeof source === "string" ? source : source.name));
      throw new Error(`No trace could be read from ${names.join(", ") || "an empty list"}.`, {
        cause: causes.join("\n"),
      });
    }
    return await use(sessions, crew, unread);
  } finally {
    await crew.close();
  }
}

/** The traces that the files make, one at a time. With `usageOnly` they have no text. */
export function readTraces(input: Input, { usageOnly = false } = {}) {
  return withSessions(input, { usageOnly }, (sessions, { desk }, unread) => ({
    traces: loaded(sessions, desk.reader),
    unread,
  }));
}

/** Each trace's comparison, in the order of the files. */
export function compareTraces(input: Input, options: CompareOptions) {
  const work = { strategies: options.request.specs.length, maxThreads: options.host ? 1 : MAX_THREADS };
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
