import { setImmediate } from "node:timers/promises";
import { formatBytes } from "@/lib/engine/format";
import { unzstd } from "@/lib/engine/importers/archives/zstd";
import { asBuffer } from "@/lib/engine/importers/json/scan";
import { isTooHeavy } from "@/lib/engine/importers/json/weight";
import { ServiceError } from "@/lib/server/services/error";
import { refuseDeep } from "@/lib/server/services/json";

const MAX_PARSED_BYTES = 400e6;
const UNPACED_BYTES = 4e6;

export type WithBody = Pick<Request, "headers"> & { body: AsyncIterable<Uint8Array> | null };

/** Reads a body as it streams in, and stops at the limit. It stays in memory, as its secrets are not yet masked. */
export async function readBody(
  request: WithBody,
  maxBytes: number,
  refusal = `The file is over the limit of ${formatBytes(maxBytes)} (TURNWEIGH_MAX_FILE_MB).`,
): Promise<Uint8Array> {
  const tooLarge = new ServiceError("too-large", refusal);
  const declaredBytes = Number(request.headers.get("content-length"));
  if (declaredBytes > maxBytes) throw tooLarge;

  // Joining a large body's chunks at the end would stop every page, so each goes to its place as it comes.
  const declared = Buffer.allocUnsafeSlow(Math.max(declaredBytes || 0, 0));
  const beyond: Uint8Array[] = [];
  let placedBytes = 0;
  let receivedBytes = 0;
  try {
    for await (const chunk of request.body ?? []) {
      receivedBytes += chunk.length;
      if (receivedBytes > maxBytes) break;
      if (receivedBytes > declared.length) beyond.push(chunk);
      else {
        declared.set(chunk, placedBytes);
        placedBytes = receivedBytes;
      }
      // Node reads a fast sender for megabytes on end, and a page would wait for that at each of its steps.
      if (receivedBytes > UNPACED_BYTES) await setImmediate();
    }
  } catch {
    throw new ServiceError("invalid", "The upload was cut off, and nothing was stored.");
  }
  if (receivedBytes > maxBytes) throw tooLarge;
  return receivedBytes === declared.length ? declared : Buffer.concat([declared.subarray(0, placedBytes), ...beyond]);
}

/** Codex compresses its requests while it is signed in to ChatGPT. Null if the body holds more than there is room for. */
function unpacked({ headers }: WithBody, bytes: Uint8Array, roomBytes: number): Uint8Array | null {
  const encoding = headers.get("content-encoding")?.toLowerCase() || "identity";
  if (encoding === "identity") return bytes;
  if (encoding !== "zstd") throw new ServiceError("unsupported", "Send the body plain or with zstd.");
  try {
    return unzstd(bytes, roomBytes);
  } catch {
    throw new ServiceError("invalid", "The body is not valid zstd.");
  }
}

/** Reads JSON as it was sent, and refuses what would exhaust the heap. Whoever parses it must check its depth. */
export async function readJsonBytes(request: WithBody, what: string, maxMb: number): Promise<Buffer> {
  const overLimit = `${what} may be at most ${maxMb} MB.`;
  const bytes = unpacked(request, await readBody(request, maxMb * 1e6, overLimit), maxMb * 1e6);
  if (!bytes) throw new ServiceError("too-large", overLimit);
  if (isTooHeavy(bytes, MAX_PARSED_BYTES)) throw new ServiceError("too-large", "The body holds too many values.");
  return asBuffer(bytes);
}

/** Reads JSON that will be parsed on the thread that serves pages, and refuses what would exhaust its heap or stack. */
export async function readJsonText(request: Request, what: string, maxMb: number): Promise<string> {
  const json = await readJsonBytes(request, what, maxMb);
  refuseDeep(json);
  return new TextDecoder().decode(json);
}
