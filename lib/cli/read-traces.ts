import { readSessions } from "@/lib/importers/sessions";
import type { Trace } from "@/lib/trace/types";
import { warn } from "./output";

/** Files that fail are named; if all do, that is an error. */
export async function* readTraces(paths: string[]): AsyncIterable<Trace> {
  let read = 0;
  for await (const trace of readSessions(paths, warn)) {
    read++;
    yield trace;
  }
  if (read === 0) throw new Error(`No trace could be read from ${paths.join(", ")}.`);
}
