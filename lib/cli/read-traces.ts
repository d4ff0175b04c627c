import { readPaths } from "@/lib/importers/paths";
import type { Trace } from "@/lib/trace/types";
import { warn } from "./output";

/** One trace at a time, so that memory follows the largest. Files that fail are named; if all do, that is an error. */
export async function* readTraces(paths: string[]): AsyncIterable<Trace> {
  let read = 0;
  for await (const file of readPaths(paths)) {
    if ("error" in file) {
      warn(`${file.name}: ${file.error.message}`);
      continue;
    }
    read += file.traces.length;
    yield* file.traces;
  }
  if (read === 0) throw new Error(`No trace could be read from ${paths.join(", ")}.`);
}
