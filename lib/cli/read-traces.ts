import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import type { SessionPlan } from "@/lib/importers/log-reader";
import { listFiles } from "@/lib/importers/paths";
import { planSessions } from "@/lib/importers/sessions";
import type { WriterHost } from "@/lib/replay/writer";
import { sum } from "@/lib/stats/basics";
import type { Trace } from "@/lib/trace/types";
import { warn } from "./output";
import { FILES } from "./paths";
import * as tasks from "./trace-tasks";

type Compared = Awaited<ReturnType<typeof tasks.compare>>;

/** Each thread holds a trace of its own. */
const MAX_THREADS = 8;
/** The work for which it is worth starting a thread: so many bytes read, or replayed under one strategy. */
const THREAD_BYTES = 16e6;
/** So many strategies cost as much again as it does to read and tokenise a trace. */
const STRATEGIES_PER_READING = 20;

/** Surveys the files, in threads if there is enough work. Files that fail are named; if all do, that is an error. */
async function withSessions<Result>(
  paths: string[],
  { usageOnly = false, strategies = 0 },
  use: (sessions: SessionPlan[], pool: Piscina | null) => Promise<Result>,
): Promise<Result> {
  const files = listFiles(paths);
  const bytes = sum(files.map((file) => ("error" in file ? 0 : (file.sizeBytes ?? 0))));
  const wanted = Math.floor((bytes * (1 + strategies / STRATEGIES_PER_READING)) / THREAD_BYTES);
  const threads = Math.min(wanted, availableParallelism(), MAX_THREADS);
  const options = { filename: FILES.traceTasks, name: "survey", minThreads: threads, maxThreads: threads };
  const pool = threads > 1 ? new (await import("piscina")).Piscina(options) : null;
  try {
    const surveys = files.map((file) => (pool ? pool.run({ file, usageOnly }) : tasks.survey({ file, usageOnly })));
    const sessions = planSessions((await Promise.all(surveys)).flat(), warn);
    if (sessions.length === 0) throw new Error(`No trace could be read from ${paths.join(", ")}.`);
    return await use(sessions, pool);
  } finally {
    await pool?.destroy();
  }
}

/** The traces that the files make, one at a time. With `usageOnly` they have no text. */
export async function* readTraces(paths: string[], { usageOnly = false } = {}): AsyncIterable<Trace> {
  for (const session of await withSessions(paths, { usageOnly }, async (sessions) => sessions))
    yield tasks.load(session);
}

/** Each trace's comparison, in the order of the files. With a host, all are made in this thread. */
export function compareTraces(paths: string[], input: Omit<tasks.CompareInput, "session">, host?: WriterHost) {
  return withSessions(paths, { strategies: input.request.specs.length }, async (sessions, pool) => {
    if (pool && !host) {
      return Promise.all<Compared>(sessions.map((session) => pool.run({ ...input, session }, { name: "compare" })));
    }
    const compared: Compared[] = [];
    for (const session of sessions) compared.push(await tasks.compare({ ...input, session }, host));
    return compared;
  });
}
