import type { MessagePort } from "node:worker_threads";
import { Piscina } from "piscina";
import type { TASKS } from "./tasks";

type Tasks = typeof TASKS;
export type TaskName = keyof Tasks;

export interface Threads {
  /** Aborting ends the thread at once. An error that a task throws keeps its message but not its class. */
  run<Name extends TaskName>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    options?: { signal?: AbortSignal; transferList?: MessagePort[] },
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
  close(): Promise<void>;
}

export function openThreads(filename: string, size: { minThreads: number; maxThreads: number }): Threads {
  const pool = new Piscina({ filename, ...size, idleTimeout: 60_000 });
  return {
    run: (name, input, options) => pool.run({ name, input }, options),
    close: () => pool.destroy(),
  };
}
