import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { type Job, type Results, type TaskName, type Tasks, workOn } from "./trace-tasks";

/**
 * This thread and some helpers, which take the items of a list in turn. In a pool this thread would only wait, and
 * starting one more takes a good part of a short command's time.
 */
export class Crew {
  private readonly helpers: Worker[];

  /** `program` is what a helper runs. Without one, this thread works alone. */
  constructor(threads: number, program?: string) {
    this.helpers = program ? Array.from({ length: Math.max(0, threads - 1) }, () => new Worker(program)) : [];
  }

  /** The results come in the order of the items. */
  async map<Name extends TaskName>(task: Name, items: Job<Name>["items"], options: Job<Name>["options"]) {
    const job: Job<Name> = { task, items, options, taken: new Int32Array(new SharedArrayBuffer(4)) };
    const helping = this.helpers.map(async (helper): Promise<Results<Name>> => {
      helper.postMessage(job);
      return (await once(helper, "message"))[0];
    });
    const results: Tasks[Name]["result"][] = [];
    for (const [index, result] of (await Promise.all([workOn(job), ...helping])).flat()) results[index] = result;
    return results;
  }

  async close(): Promise<void> {
    await Promise.all(this.helpers.map((helper) => helper.terminate()));
  }
}
