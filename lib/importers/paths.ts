import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Trace } from "@/lib/trace/types";
import { expandFile } from "./archives";
import { isClutter } from "./clutter";
import { ImportError } from "./error";
import type { TraceFile } from "./format";
import { readTrialResult, type TrialResult } from "./harbor";
import { importFile } from "./index";
import { LIMITS, tooManyBytes } from "./limits";

/** `path` is where the file can be read again by itself, which a pipe and a member of a zip cannot. */
export type PathResult =
  | { name: string; traces: Trace[]; sizeBytes: number; path: string | null }
  | { name: string; trial: TrialResult }
  | { name: string; error: ImportError };

/** Imports files, folders and archives, one file at a time. A file that fails does not stop the others. */
export async function* readPaths(paths: string[]): AsyncIterable<PathResult> {
  const seen = new Set<string>();
  for (const path of paths) yield* readPath(path, seen);
}

async function* readPath(path: string, seen: Set<string>): AsyncIterable<PathResult> {
  try {
    const info = await stat(path);
    // A file named twice would be billed twice, and a link to a parent folder would never end.
    const identity = info.isFIFO() ? path : await realpath(path);
    if (seen.has(identity)) return;
    seen.add(identity);

    if (info.isDirectory()) {
      const names = (await readdir(path)).filter((name) => !isClutter(name)).sort();
      for (const name of names) yield* readPath(join(path, name), seen);
    } else {
      if (info.size > LIMITS.fileBytes) throw tooManyBytes("The file", LIMITS.fileBytes);
      for (const file of expandFile({ name: path, bytes: await readFile(path) })) {
        yield tryImport(file, info.isFile() && !file.name.startsWith(`${path}/`) ? path : null);
      }
    }
  } catch (error) {
    yield { name: path, error: asImportError(error) };
  }
}

function tryImport(file: TraceFile, path: string | null): PathResult {
  try {
    const trial = readTrialResult(file);
    if (trial) return { name: file.name, trial };
    return { name: file.name, traces: importFile(file), sizeBytes: file.bytes.length, path };
  } catch (error) {
    return { name: file.name, error: asImportError(error) };
  }
}

function asImportError(error: unknown): ImportError {
  if (error instanceof ImportError) return error;
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!syscall) throw error;
  return new ImportError("not-a-trace", code === "ENOENT" ? "No such file or folder." : `It cannot be read (${code}).`);
}
