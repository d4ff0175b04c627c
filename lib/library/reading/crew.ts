import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { sumOf } from "@/lib/engine/stats/basics";
import type { ListedFile } from "./files";
import { Desk, type Job, type Results, type TaskName, type Tasks, workOn } from "./trace-tasks";

/** All the threads together keep so much between passes. It is the text of about 300 MB of an agent's logs. */
const KEPT_CHARS = 120e6;
/** Each thread holds a trace of its own. */
const MAX_THREADS = 8;
/** It is worth starting a thread for so many bytes to read. */
const THREAD_BYTES = 16e6;
/** So many strategies take as long to replay as a trace takes to read. */
const STRATEGIES_PER_READING = 10;

/**
 * This thread and some helpers, which take the items of a list in turn. In a pool this thread would only wait, and
 * starting one more takes a good part of a short command's time.
 */
export class Crew {
  readonly desk: Desk;
  private readonly helpers: Worker[];

  /** `program` is what a helper runs. Without one, this thread works alone. */
  constructor(threads: number, program?: string) {
    const count = program ? Math.max(1, threads) : 1;
    const chars = KEPT_CHARS / count;
    this.desk = new Desk(chars);
    this.helpers = Array.from({ length: count - 1 }, () => new Worker(program as string, { workerData: chars }));
  }

  /** The results come in the order of the items. */
  async map<Name extends TaskName>(task: Name, items: Job<Name>["items"], options: Job<Name>["options"]) {
    const job: Job<Name> = { task, items, options, taken: new Uint8Array(new SharedArrayBuffer(items.length)) };
    const helping = this.helpers.map(async (helper): Promise<Results<Name>> => {
      helper.postMessage(job);
      return (await once(helper, "message"))[0];
    });
    const results: Tasks[Name]["result"][] = [];
    for (const [index, result] of (await Promise.all([workOn(job, this.desk), ...helping])).flat())
      results[index] = result;
    return results;
  }

  async close(): Promise<void> {
    await Promise.all(this.helpers.map((helper) => helper.terminate()));
  }
}

export interface Effort {
  /** How many are replayed on each trace. */
  strategies?: number;
  alone?: boolean;
}

/** Lends as many threads as the work on the files is worth. */
export async function withCrew<Result>(
  files: ListedFile[],
  helper: string | undefined,
  { strategies = 0, alone }: Effort,
  use: (crew: Crew) => Promise<Result>,
): Promise<Result> {
  const bytes = sumOf(files, (file) => ("error" in file ? 0 : (file.sizeBytes ?? 0)));
  const worthwhile = Math.floor((bytes * (1 + strategies / STRATEGIES_PER_READING)) / THREAD_BYTES);
  const crew = new Crew(alone ? 1 : Math.min(worthwhile, availableParallelism(), MAX_THREADS), helper);
  try {
    return await use(crew);
  } finally {
    await crew.close();
  }
}
