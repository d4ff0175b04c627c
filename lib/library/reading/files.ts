import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { importFile } from "@/lib/engine/importers";
import { expandFile } from "@/lib/engine/importers/archives";
import { isClutter } from "@/lib/engine/importers/archives/clutter";
import { bundleEvents, bundleMembers, inLines } from "@/lib/engine/importers/archives/event-folders";
import { ImportError, type ImportErrorCode } from "@/lib/engine/importers/error";
import type { TraceFile } from "@/lib/engine/importers/format";
import { readTrialResult, type TrialResult } from "@/lib/engine/importers/harbor";
import { limitsFrom, tooManyBytes } from "@/lib/engine/importers/limits";
import { sum } from "@/lib/engine/stats/basics";
import type { Trace } from "@/lib/engine/trace/types";

export const LIMITS = limitsFrom(process.env);

export interface Failure {
  name: string;
  code: ImportErrorCode;
  error: string;
}

/** A pipe has no size. With `bytes`, it is on no disk. */
type Found = { name: string; sizeBytes: number | null; bytes?: Uint8Array };

/** With `members`, it is a folder whose files make one log. */
export type ListedFile = (Found & { members?: string[] }) | Failure;

/** `path` is where the file can be read again by itself, which a pipe, a folder and a member of a zip cannot. */
export type PathResult =
  { name: string; traces: Trace[]; path: string | null } | { name: string; trial: TrialResult } | Failure;

/** The files at and under some paths, each once, and those given as bytes. */
export function listFiles(sources: readonly (string | TraceFile)[]): ListedFile[] {
  const seen = new Set<string>();
  const files = sources.flatMap((source) => (typeof source === "string" ? walk([source], seen) : listBytes(source)));
  const bundled = bundleEvents(files.flatMap((file) => ("error" in file ? [] : file))).map((file) => {
    if (!("members" in file)) return file;
    const sizeBytes = sum(file.members.map((member) => member.sizeBytes ?? 0));
    if (sizeBytes > LIMITS.fileBytes) return toFailure(file.name, tooManyBytes("The folder", LIMITS.fileBytes));
    const held = file.members.flatMap(({ bytes }) => bytes ?? []);
    if (held.length > 0) return { name: file.name, sizeBytes, bytes: Buffer.concat(inLines(held)) };
    return { name: file.name, sizeBytes, members: file.members.map(({ name }) => name) };
  });
  return [...files.filter((file) => "error" in file), ...bundled];
}

function listBytes({ name, bytes }: TraceFile): Found | Failure {
  if (bytes.length > LIMITS.fileBytes) return toFailure(name, tooManyBytes("The file", LIMITS.fileBytes));
  return { name, sizeBytes: bytes.length, bytes };
}

function walk(paths: string[], seen: Set<string>): (Found | Failure)[] {
  return paths.flatMap((path) => {
    try {
      const info = statSync(path);
      // A file named twice would be billed twice, and a link to a parent folder would never end.
      const identity = info.isFIFO() ? path : realpathSync.native(path);
      if (seen.has(identity)) return [];
      seen.add(identity);

      if (info.isDirectory()) {
        const folder = identity.split(sep).slice(-2).join("/");
        const names = readdirSync(path).filter((name) => !isClutter(`${folder}/${name}`));
        return walk(
          names.sort().map((name) => join(path, name)),
          seen,
        );
      }
      if (info.size > LIMITS.fileBytes) throw tooManyBytes("The file", LIMITS.fileBytes);
      return { name: path, sizeBytes: info.isFile() ? info.size : null };
    } catch (error) {
      return toFailure(path, error);
    }
  });
}

/** `stamp` changes whenever the file does, even if its modification time is set back. */
export function versionOf({ name, members }: { name: string; members?: string[] }) {
  const stats = (members ?? [name]).map((path) => statSync(path, { throwIfNoEntry: false }));
  return {
    stamp: stats.map((file) => [file?.ino, file?.size, file?.mtimeMs, file?.ctimeMs]).join(),
    changedAt: stats.reduce((latest, file) => Math.max(latest, file?.ctimeMs ?? 0), 0),
  };
}

/** A file as it is, or a folder's files as one log. */
export function readListed(listed: ListedFile): TraceFile | Failure {
  if ("error" in listed) return listed;
  const { name, members, bytes } = listed;
  if (bytes) return { name, bytes };
  try {
    return {
      name,
      bytes: members ? Buffer.concat(inLines(members.map((path) => readFileSync(path)))) : readFileSync(name),
    };
  } catch (error) {
    return toFailure(name, error);
  }
}

/** Imports a file, or an archive's members one at a time. A member that fails does not stop the others. */
export function* importListed(listed: ListedFile): Iterable<PathResult> {
  const [{ name }, read] = [listed, readListed(listed)];
  if ("error" in read) return yield read;
  const isPlain = "sizeBytes" in listed && listed.sizeBytes !== null && !listed.members && !listed.bytes;
  try {
    for (const file of bundleMembers(expandFile(read, LIMITS))) {
      yield tryImport(file, isPlain && !file.name.startsWith(`${name}/`) ? name : null);
    }
  } catch (error) {
    yield toFailure(name, error);
  }
}

function tryImport(file: TraceFile, path: string | null): PathResult {
  try {
    const trial = readTrialResult(file, LIMITS);
    return trial ? { name: file.name, trial } : { name: file.name, traces: importFile(file, LIMITS), path };
  } catch (error) {
    return toFailure(file.name, error);
  }
}

function toFailure(name: string, error: unknown): Failure {
  if (error instanceof ImportError) return { name, code: error.code, error: error.message };
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!syscall) throw error;
  return {
    name,
    code: "unreadable",
    error: code === "ENOENT" ? "No such file or folder." : `It cannot be read (${code}).`,
  };
}
