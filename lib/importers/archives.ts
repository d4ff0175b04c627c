import { constants, gunzipSync } from "node:zlib";
import { type UnzipFileInfo, unzipSync } from "fflate";
import { isClutter } from "./clutter";
import { ImportError } from "./error";
import type { TraceFile } from "./format";
import { LIMITS, type Limits, tooMany, tooManyBytes } from "./limits";

const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;
const isZip = (bytes: Uint8Array) => bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
const UNPACKED = "The archive's content";
// Each pass walks the archive's whole directory, so small members are unpacked several at a time.
const BATCH_BYTES = 32 * 2 ** 20;
const SAMPLE_BYTES = 16_384;
const GZIP_FRAME_BYTES = 18;

/** A plain file gives itself; gzip and zip files, known by content, give their members. Throws `ImportError`. */
export function* expandFile(file: TraceFile, limits = LIMITS): Iterable<TraceFile> {
  if (file.bytes.length > limits.fileBytes) throw tooManyBytes("The file", limits.fileBytes);
  let roomBytes = limits.fileBytes;
  for (const member of isZip(file.bytes) ? unzip(file, limits) : [file]) {
    const plain = isGzip(member.bytes) ? gunzip(member, roomBytes, limits) : member;
    roomBytes -= plain.bytes.length;
    if (roomBytes < 0) throw tooManyBytes(UNPACKED, limits.fileBytes);
    yield plain;
  }
}

/**
 * Tells, without inflating it, that a gzip file holds more than there is room for. Its last four bytes state its size,
 * but are noise in a file that is cut off, so the rate at which its start inflates has to agree.
 */
function statesMoreThan(bytes: Uint8Array, roomBytes: number): boolean {
  if (Buffer.from(bytes.subarray(-4)).readUInt32LE() <= roomBytes) return false;
  const start = bytes.subarray(0, SAMPLE_BYTES);
  const rate = gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH }).length / start.length;
  return rate * bytes.length > roomBytes;
}

function gunzip({ name, bytes }: TraceFile, roomBytes: number, limits: Limits): TraceFile {
  try {
    if (bytes.length < GZIP_FRAME_BYTES || !statesMoreThan(bytes, roomBytes)) {
      const plain = gunzipSync(bytes, { maxOutputLength: Math.max(roomBytes, 1) });
      return { name: name.replace(/\.gz$/i, ""), bytes: plain };
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw damaged("gzip", error);
  }
  throw tooManyBytes(UNPACKED, limits.fileBytes);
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
    throw tooMany("The archive", "archiveEntries", limits);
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
