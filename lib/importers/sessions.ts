import { resolve } from "node:path";
import { joinLogs } from "@/lib/trace/join";
import { type Outline, outliner } from "@/lib/trace/outline";
import { packTrace, unpackTrace } from "@/lib/trace/pack";
import { place } from "@/lib/trace/place";
import { findCopies } from "@/lib/trace/shared-calls";
import type { Trace } from "@/lib/trace/types";
import { type TrialResult, trialFolderOf } from "./harbor";
import { type PathResult, readPaths } from "./paths";

/** Logs stay in memory until their files add up to this. Later ones are read a second time. */
const HELD_BYTES = 32 * 2 ** 20;

interface Log extends Outline {
  name: string;
  trialFolder: string | null;
  load(): Trace | Promise<Trace>;
}

/** Reads logs again, parsing a file of several only once. */
function rereader() {
  let last: { path: string; file: PathResult | undefined } | undefined;
  return async (path: string, position: number): Promise<Trace> => {
    if (last?.path !== path) for await (const file of readPaths([path])) last = { path, file };
    const trace = last?.path === path && last.file && "traces" in last.file && last.file.traces[position];
    if (!trace) throw new Error(`${path} changed while it was being read.`);
    return trace;
  };
}

// Apart from its caller, so that the closure does not keep the unpacked trace alive.
const unpacker = (packed: Uint8Array) => () => unpackTrace(packed);
const holder = (trace: Trace) => () => trace;

/** A first pass over the files, which keeps their outlines and sorts them into traces. */
async function survey(paths: string[], warn: (message: string) => void, heldBytes: number) {
  const traces: Log[][] = [];
  const families = new Map<string, Log[][]>();
  const trials = new Map<string, TrialResult>();
  const reread = rereader();
  let readBytes = 0;

  function add(log: Log): void {
    const family = families.get(log.family) ?? [];
    families.set(log.family, family);
    const placement = place(family, log);
    if (placement.kind === "new") {
      const logs = [log];
      family.push(logs);
      traces.push(logs);
      return;
    }
    const known = placement.log;
    if (placement.kind === "joins") family.find((logs) => logs.includes(known))?.push(log);
    else if (placement.kind === "duplicate") warn(`${log.name}: Left out, since ${known.name} holds all of it.`);
    else {
      warn(`${known.name}: Left out, since ${log.name} holds all of it.`);
      Object.assign(known, log);
    }
  }

  for await (const file of readPaths(paths)) {
    if ("error" in file) warn(`${file.name}: ${file.error.message}`);
    else if ("trial" in file) trials.set(resolve(file.trial.folder), file.trial);
    else {
      readBytes += file.sizeBytes;
      const outline = outliner();
      for (const [position, trace] of file.traces.entries()) {
        const spared = () => (file.path ? reread.bind(null, file.path, position) : unpacker(packTrace(trace)));
        const load = readBytes <= heldBytes ? holder(trace) : spared();
        add({ ...outline(trace), name: trace.name, trialFolder: trialFolderOf(trace, resolve(file.name)), load });
      }
    }
  }
  return { traces, trials };
}

/** The traces that files make together, one at a time, so that memory follows the largest session. */
export async function* readSessions(
  paths: string[],
  warn: (message: string) => void,
  heldBytes = HELD_BYTES,
): AsyncIterable<Trace> {
  const { traces, trials } = await survey(paths, warn, heldBytes);
  const copies = findCopies(new Map(traces.entries()));
  for (const [index, logs] of traces.entries()) {
    const loaded: Trace[] = [];
    for (const log of logs) loaded.push(await log.load());
    const result = trials.get(logs[0]?.trialFolder ?? "") ?? null;
    yield joinLogs(loaded, { copiedKeys: copies.get(index) ?? [], result });
  }
}
