import type { TraceFile } from "@/lib/engine/importers/format";

/** Keeps plain JSON from one run to the next. It may forget anything. */
export interface Keeper {
  /** Stands for the code that runs, and for all else beside the files that can change what it reads in them. */
  scope: string;
  get(key: string): unknown;
  set(key: string, value: unknown): void;
}

export interface Input {
  /** Paths, or files' bytes. */
  sources: readonly (string | TraceFile)[];
  warn(message: string): void;
  /** The program of a helper thread. Without one, the calling thread does all the work. */
  helper?: string;
  keeper?: Keeper;
}
