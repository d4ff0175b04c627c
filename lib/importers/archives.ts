import { gunzipSync } from "node:zlib";
import { type UnzipFileInfo, unzipSync } from "fflate";
import { ImportError } from "./error";
import type { TraceFile } from "./format";
import { LIMITS, type Limits, tooManyBytes } from "./limits";

const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;
const isZip = (bytes: Uint8Array) => bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
const UNPACKED = "The archive's content";
// Each pass walks the archive's whole directory, so small members are unpacked several at a time.
const BATCH_BYTES = 32 * 2 ** 20;

/** A plain file gives itself; gzip and zip files, known by content, give their members. Throws `ImportError`. */
export function* expandFile(file: TraceFile, limits = LIMITS): Iterable<TraceFile> {
  if (file.bytes.length > limits.fileBytes) throw tooManyBytes("The file", limits.fileBytes);
  let roomBytes = limits.fileBytes;
  for (const member of isZip(file.bytes) ? unzip(file, limits) : [file]) {
    const plain = isGzip(member.bytes) ? gunzip(member, roomBytes, limits) : member;
    roomBytes -= plain.bytes.length;
    yield plain;
  }
}

/** What an operating system or git leaves beside people's files. */
export function isClutter(path: string): boolean {
  return /(^|\/)(__MACOSX|\.git|\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)(\/|$)/.test(path);
}

function gunzip({ name, bytes }: TraceFile, roomBytes: number, limits: Limits): TraceFile {
  try {
    return { name: name.replace(/\.gz$/i, ""), bytes: gunzipSync(bytes, { maxOutputLength: Math.max(roomBytes, 1) }) };
  } catch (error) {
    throw error instanceof RangeError ? tooManyBytes(UNPACKED, limits.fileBytes) : damaged("gzip", error);
  }
}

function* unzip(file: TraceFile, limits: Limits): Generator<TraceFile> {
  for (const batch of planBatches(file.bytes, limits)) {
    const members = extract(file.bytes, (entry) => batch.has(entry.name));
    for (const name of batch) {
      const bytes = members[name];
      if (bytes instanceof Uint8Array) yield { name: `${file.name}/${name}`, bytes };
    }
  }
}

/** Checks the limits against the directory before anything is unpacked. A member never outgrows its stated size. */
function planBatches(bytes: Uint8Array, limits: Limits): Set<string>[] {
  const entries: UnzipFileInfo[] = [];
  extract(bytes, (entry) => {
    if (entries.push(entry) <= limits.archiveEntries) return false;
    const limit = limits.archiveEntries.toLocaleString("en-US");
    throw new ImportError("too-large", `The archive is over the limit of ${limit} entries.`);
  });
  const files = entries.filter(({ name }) => !name.endsWith("/") && !isClutter(name));
  if (files.length === 0) throw new ImportError("empty", "The archive holds no files.");

  const batches: Set<string>[] = [];
  let totalBytes = 0;
  for (const { name, size, originalSize } of files.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const index = Math.floor(totalBytes / BATCH_BYTES);
    batches[index] = (batches[index] ?? new Set<string>()).add(name);
    totalBytes += Math.max(size, originalSize);
    if (totalBytes > limits.fileBytes) throw tooManyBytes(UNPACKED, limits.fileBytes);
  }
  return batches.filter((batch) => batch.size > 0);
}

function extract(bytes: Uint8Array, filter: (entry: UnzipFileInfo) => boolean): Record<string, Uint8Array> {
  try {
    return unzipSync(bytes, { filter });
  } catch (error) {
    throw error instanceof ImportError ? error : damaged("zip", error);
  }
}

function damaged(kind: string, error: unknown): ImportError {
  return new ImportError("malformed", `The ${kind} file cannot be unpacked: ${(error as Error).message}.`);
}
