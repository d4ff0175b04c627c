import type { Trace } from "@/lib/trace/types";

export interface TraceFile {
  name: string;
  bytes: Uint8Array;
}

/** What a format knows of a trace. `importFile` fills in the rest. */
export type Reading = Pick<Trace, "threads"> & Partial<Trace>;

export interface Format {
  id: string;
  label: string;
  /** Whether this top-level JSON value proves that a file is in the format. */
  detect(record: unknown): boolean;
  /** Reads all of a file's records, which can be iterated once. */
  read(records: Iterable<unknown>): Reading[];
}
