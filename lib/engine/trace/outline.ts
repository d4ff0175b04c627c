import { callKey, callMark, digest, fingerprint, keysNeedText, nestedKey } from "./call-keys";
import { charsOf, identityOf } from "./content/block";
import { hourKeysOf, isTelemetryLog, TELEMETRY_MEMBER } from "./telemetry";
import type { Block, Call, Thread, Trace } from "./types";
import { promptTokens } from "./usage";

/** All that is needed to relate a log to others. It holds none of the conversation's text. */
export interface Outline {
  /** Logs can be copies, versions or parts of one another only within a family. */
  family: string;
  /** Which of its session's files it is. Empty for the main one. */
  member: string;
  /** One for each request, call and piece of a reply. A log keeps all its marks as it grows. */
  marks: string[];
  /** Tells the fuller of two logs with the same marks. */
  weight: number;
  /** The calls that another log may hold too. */
  callKeys: string[];
  /** Of the traces that hold a call, the one that sorts first by this is billed for it. */
  seniority: string;
}

function callKeysOf(trace: Trace): string[] {
  const inThreads = trace.threads.flatMap((thread) => thread.calls.map((call) => callKey(trace, thread, call)));
  const nested = trace.nestedCalls.map((call) => (call.telemetry ? null : nestedKey(trace, call)));
  return [...inThreads, ...nested, ...hourKeysOf(trace)].filter((key) => key !== null);
}

function withoutBlocks(call: Call): Call {
  const events = call.events.map((event) => ({ ...event, splices: [] }));
  return Object.assign({}, call, { added: [], events, wrote: [] });
}

/** A log that can still be joined and billed. Only a call that is known by its reply keeps its thread's text. */
export function withoutText(log: Trace): Trace {
  const threads = log.threads.map((thread) => {
    if (keysNeedText(log, thread)) return thread;
    return {
      ...thread,
      blocks: [],
      calls: thread.calls.map(withoutBlocks),
    };
  });
  return { ...log, threads };
}

/** The part of a mark that is the same with text and without. */
export const shapeOf = (mark: string) => mark.replace(/:.*/, "");

/** Marks that differ in this cannot be compared whole. It is empty for text. */
export function keyOf(mark: string): string | undefined {
  const start = mark.indexOf(":") + 1;
  return start === 0 ? undefined : mark.slice(start, mark.indexOf(":", start));
}

function marksOf({ blocks, calls, hashedWith = "" }: Thread): string[] {
  const written = blocks.filter(({ kind, injected }) => kind === "user" && !injected);
  const billed: string[] = [];
  for (const call of calls) {
    for (const block of call.wrote) if (blocks[block]) written.push(blocks[block]);
    if (call.usage) billed.push(callMark(call));
  }
  const markOf = (block: Block) => `${block.kind} ${charsOf(block)}:${hashedWith}:${digest(identityOf(block))}`;
  return [...written.map(markOf), ...billed];
}

function weightOf({ threads, nestedCalls, outcome, loggedTotal }: Trace): number {
  let weight = Number(outcome !== null) + Number(loggedTotal !== undefined);
  for (const { usage } of nestedCalls) weight += 1 + usage.output;
  for (const { blocks, calls, totalUsage } of threads) {
    weight += blocks.length + calls.length + (totalUsage?.output ?? 0);
    for (const { usage } of calls) weight += usage?.output ?? 0;
  }
  return weight;
}

/** Without a session id, only the very same conversation is the same log. */
function contentOf({ threads, nestedCalls, taskId, outcome }: Trace): unknown {
  if (threads.length === 0) return nestedCalls;
  const contents = threads.map(({ blocks, calls, totalUsage }) => [
    blocks.map(({ text }) => fingerprint(text)),
    calls.map(({ id, model, at, usage }) => [id, model, at, usage && [promptTokens(usage), usage.output]]),
    totalUsage && [promptTokens(totalUsage), totalUsage.output],
  ]);
  return [contents, taskId, outcome];
}

export const conversationId = (log: Trace) => log.fingerprint ?? fingerprint(contentOf(log));

/** A session's main file speaks for it. An original comes before a fork, and then the log that began or ended first. */
function seniorityOf(log: Trace, family: string, allMarks: string): string {
  const { threads, partOf, forked } = log;
  const calls = threads[0]?.calls ?? [];
  const numbers = [
    isTelemetryLog(log) ? 2 : Number(Boolean(partOf)),
    Number(Boolean(forked)),
    calls[0]?.at,
    calls.at(-1)?.at,
    calls.length,
  ];
  return [...numbers.map((number) => String(number ?? 0).padStart(16, "0")), fingerprint(family, allMarks)].join(" ");
}

function memberOf(log: Trace): string {
  if (isTelemetryLog(log)) return `${TELEMETRY_MEMBER}${fingerprint(log.nestedCalls[0]?.id)}`;
  return log.partOf ? fingerprint(log.sessionId) : "";
}

/** Makes the outlines of one file's logs. Equal logs within a file are separate work, such as two trials of a task. */
export function outliner(): (log: Trace) => Outline {
  const seen = new Map<string, number>();
  return (log) => {
    // A sub-agent's calls are marked in its own file, which must not pass for a repeat of its parent's.
    const ownNested = log.nestedCalls.filter(({ kind, telemetry }) => kind ?? telemetry);
    const marks = [...new Set([...log.threads.flatMap(marksOf), ...ownNested.map(callMark)])];
    const session = fingerprint(log.format, log.partOf ?? log.sessionId ?? conversationId(log));
    const member = memberOf(log);
    const identity = fingerprint(session, member, marks);
    const repeats = seen.get(identity) ?? 0;
    seen.set(identity, repeats + 1);
    const family = `${session}.${repeats}`;
    const callKeys = [...new Set(callKeysOf(log))];
    const seniority = seniorityOf(log, family, marks.map(shapeOf).join());
    return { family, member, marks, weight: weightOf(log), callKeys, seniority };
  };
}
