import { callKey, callKeysOf } from "./outline";
import type { Thread, Trace } from "./types";

/** What other files tell of a trace. */
export interface Surroundings {
  /** The keys of the calls that another trace is billed for. */
  copiedKeys: string[];
  result: Pick<Trace, "taskId" | "outcome"> | null;
}

const startOf = ({ threads }: Trace) => threads[0]?.calls[0]?.at ?? 0;

function inOrder(a: Trace, b: Trace): number {
  const byId = (a.sessionId ?? "") < (b.sessionId ?? "") ? -1 : 1;
  return Number(Boolean(a.partOf)) - Number(Boolean(b.partOf)) || startOf(a) - startOf(b) || byId;
}

/** Makes one trace of a session's logs, the same in whatever order they are given. */
export function joinLogs(logs: Trace[], { copiedKeys, result }: Surroundings): Trace {
  const [first, ...parts] = logs.toSorted(inOrder);
  if (!first) throw new Error("A trace needs a log.");
  const elsewhere = new Set(copiedKeys);
  const held = new Set<string>();
  const threads: Thread[] = [];
  for (const log of [first, ...parts]) {
    for (const thread of log.threads) {
      const keys = callKeysOf(log, [thread]);
      // A sub-agent can be both inside its parent's file and in one of its own.
      if (log !== first && keys.length === thread.calls.length && keys.every((key) => held.has(key))) continue;
      const calls = thread.calls.map(({ copied: _, ...call }) => {
        const key = callKey(log, thread, call);
        return key !== null && (elsewhere.has(key) || held.has(key)) ? { ...call, copied: true as const } : call;
      });
      threads.push({ ...thread, calls });
      for (const key of keys) held.add(key);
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
