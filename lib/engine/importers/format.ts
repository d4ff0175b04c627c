import type { Trace } from "@/lib/engine/trace/types";
import { type Fields, fields } from "./fields";
import type { LogHome } from "./home";

export interface TraceFile {
  name: string;
  bytes: Uint8Array;
}

/** What a format knows of a trace. `importFile` fills in the rest. */
export type Reading = Pick<Trace, "threads"> & Partial<Trace>;

export interface Format {
  id: string;
  label: string;
  /** Formats of one family share a reader. */
  family?: "spans" | "histories";
  /** Where `sync` finds it, for an agent that has such a place. */
  home?: LogHome;
  /** Whether this top-level JSON value is of the format. */
  detect(record: unknown): boolean;
  /** Reads all of a file's records, which can be iterated once. */
  read(records: Iterable<unknown>, fileName: string): Reading[];
}

/** A loose message could be a line of any log, so a bare history reads a file only where it finds more calls. */
export const isGeneral = ({ family }: Format) => family === "histories";

/** A format in which each run is one record. */
export function runFormat(
  id: string,
  label: string,
  isRun: (record: Fields) => boolean,
  readRun: (run: Fields) => Reading,
): Format {
  const read: Format["read"] = (records) => Array.from(records, fields).filter(isRun).map(readRun);
  return { id, label, detect: (record) => isRun(fields(record)), read };
}
