import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import pLimit from "p-limit";
import { request } from "@/components/ui/navigation";
import { CONNECTION_LOST } from "@/components/ui/post";
import { formatBytes } from "@/lib/engine/format";
import type { KnownFiles } from "@/lib/server/services/traces/known-files";
import type { FileResult } from "@/lib/server/services/traces/upload";
import { sendFile } from "./send-file";

export interface Upload {
  id: number;
  name: string;
  file: File;
  /** The share that has been sent, or null while it waits its turn. */
  sent: number | null;
  results: FileResult[] | null;
}

interface Sending {
  maxBytes: number;
  /** Aborted, with the reason, by the first file that cannot be sent for now. */
  stop: AbortController;
  update(id: number, change: Partial<Upload>): void;
}

const ASKED_AT_ONCE = 50;
const HASHED_AT_ONCE_BYTES = 2 ** 20;

// Two at a time leave the server a thread for pages.
const limit = pLimit(2);

/** Sends the files that the server does not have. After a stop, those that are left have no results. */
export async function sendFiles(uploads: Upload[], sending: Sending): Promise<void> {
  for (let start = 0; start < uploads.length && !sending.stop.signal.aborted; start += ASKED_AT_ONCE) {
    await sendBatch(uploads.slice(start, start + ASKED_AT_ONCE), sending).catch((error) => sending.stop.abort(error));
  }
}

async function sendBatch(batch: Upload[], { maxBytes, stop, update }: Sending): Promise<void> {
  const hashed = new Map<Upload, string>();
  for (const upload of batch) {
    const { id, name, file } = upload;
    const fail = (error: string) => update(id, { results: [{ name, status: "failed", error }] });
    if (file.size > maxBytes) {
      fail(`The file is over the limit of ${formatBytes(maxBytes)} (TURNWEIGH_MAX_FILE_MB).`);
      continue;
    }
    try {
      hashed.set(upload, await hashFile(file, stop.signal));
    } catch {
      stop.signal.throwIfAborted();
      fail("The file cannot be read, or has changed since it was chosen. Choose it again.");
    }
  }

  const known = await askKnown([...hashed.values()], stop.signal);
  await Promise.all(
    [...hashed].map(async ([{ id, name, file }, hash]) => {
      const traces = known[hash];
      if (traces) return update(id, { results: [{ name, status: "duplicate", traces }] });
      await limit(() =>
        sendFile(file, name, stop.signal, (sent) => update(id, { sent })).then(
          (results) => update(id, { results }),
          (error) => stop.abort(error),
        ),
      );
    }),
  );
}

async function hashFile(file: File, signal: AbortSignal): Promise<string> {
  const hash = sha256.create();
  for (let start = 0; start < file.size; start += HASHED_AT_ONCE_BYTES) {
    signal.throwIfAborted();
    hash.update(new Uint8Array(await file.slice(start, start + HASHED_AT_ONCE_BYTES).arrayBuffer()));
  }
  return bytesToHex(hash.digest());
}

async function askKnown(hashes: string[], signal: AbortSignal): Promise<KnownFiles> {
  try {
    const response = await request(`/api/uploads?${new URLSearchParams(hashes.map((hash) => ["sha256", hash]))}`, {
      signal,
    });
    // Sending the files will bring the same refusal, with its message.
    return response.ok ? await response.json() : {};
  } catch {
    throw new Error(CONNECTION_LOST);
  }
}
