import { availableParallelism } from "node:os";
import type { SessionPlan } from "@/lib/importers/log-reader";
import { listFiles } from "@/lib/importers/paths";
import { planSessions } from "@/lib/importers/sessions";
import { sum } from "@/lib/stats/basics";
import type { Trace } from "@/lib/trace/types";
import { Crew } from "./crew";
import { warn } from "./output";
import { type CompareOptions, reader } from "./trace-tasks";

/** Each thread holds a trace of its own. */
const MAX_THREADS = 8;
/** It is worth starting a thread for so many bytes to read. */
const THREAD_BYTES = 16e6;
/** So many strategies take as long to replay as a trace takes to read. */
const STRATEGIES_PER_READING = 10;

/** Surveys the files, with as many threads as the work is worth. Files that fail are named; if all do, that is an error. */
async function withSessions<Result>(
  paths: string[],
  { usageOnly = false, strategies = 0, maxThreads = MAX_THREADS },
  use: (sessions: SessionPlan[], crew: Crew) => Result | Promise<Result>,
): Promise<Result> {
  const files = listFiles(paths);
  const bytes = sum(files.map((file) => ("error" in file ? 0 : (file.sizeBytes ?? 0))));
  const worthwhile = Math.floor((bytes * (1 + strategies / STRATEGIES_PER_READING)) / THREAD_BYTES);
  const crew = new Crew(Math.min(worthwhile, availableParallelism(), maxThreads));
  try {
    const sessions = planSessions((await crew.map("survey", files, { usageOnly })).flat(), warn);
    if (sessions.length === 0) throw new Error(`No trace could be read from ${paths.join(", ")}.`);
    return await use(sessions, crew);
  } finally {
    await crew.close();
  }
}

/** The traces that the files make, one at a time. With `usageOnly` they have no text. */
export async function* readTraces(paths: string[], { usageOnly = false } = {}): AsyncIterable<Trace> {
  for (const session of await withSessions(paths, { usageOnly }, (sessions) => sessions)) yield reader.load(session);
}

/** Each trace's comparison, in the order of the files. */
export function compareTraces(paths: string[], options: CompareOptions) {
  const work = { strategies: options.request.specs.length, maxThreads: options.host ? 1 : MAX_THREADS };
  return withSessions(paths, work, (sessions, crew) => crew.map("compare", sessions, options));
}
