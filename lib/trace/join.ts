import { callKey } from "./outline";
import type { Call, Thread, Trace } from "./types";

/** What other files tell of a trace. */
export interface Surroundings {
  /** The keys of the calls that another trace is billed for. */
  copiedKeys: string[];
  result: Pick<Trace, "taskId" | "outcome"> | null;
}

const startOf = ({ threads }: Trace) => threads[0]?.calls[0]?.at ?? 0;

const withoutCopied = ({ copied: _, ...call }: Call): Call => call;

function inOrder(a: Trace, b: Trace): number {
  const byId = (a.sessionId ?? "") < (b.sessionId ?? "") ? -1 : 1;
  return Number(Boolean(a.partOf)) - Number(Boolean(b.partOf)) || startOf(a) - startOf(b) || byId;
}

/** Makes one trace of a session's logs, the same in whatever order they are given. */
export function joinLogs(logs: Trace[], { copiedKeys, result }: Surroundings): Trace {
  const [first, ...parts] = logs.toSorted(inOrder);
  if (!first) throw new Error("A trace needs a log.");
  const elsewhere = new Set<string | null>(copiedKeys);
  const held = new Set<string | null>();
  const threads: Thread[] = [];
  for (const log of [first, ...parts]) {
    for (const thread of log.threads) {
      const keys = thread.calls.map((call) => callKey(log, thread, call));
      // A sub-agent can be both inside its parent's file and in one of its own.
      if (log !== first && keys.every((key) => held.has(key))) continue;
      const calls = thread.calls.map((call, step) => {
        const key = keys[step] ?? null;
        if (elsewhere.has(key) || held.has(key)) return { ...call, copied: true as const };
        return call.copied ? withoutCopied(call) : call;
      });
      threads.push({ ...thread, calls });
      for (const key of keys) if (key !== null) held.add(key);
    }
  }

  const ids = new Set(threads.flatMap(({ calls }) => calls.map(({ id }) => id)));
  const nestedCalls = [first, ...parts]
    .flatMap((log) => log.nestedCalls)
    .filter(({ id }) => id === null || (!ids.has(id) && ids.add(id)));
  const partWarnings = parts.flatMap(({ threads, warnings }) => warnings.map((text) => `${threads[0]?.name}: ${text}`));
  return {
    ...first,
    taskId: result?.taskId ?? first.taskId,
    outcome: result?.outcome ?? first.outcome,
    threads,
    nestedCalls,
    warnings: [...new Set([...first.warnings, ...partWarnings])],
  };
}
