import { formatBytes } from "@/lib/engine/format";
import { unzstd } from "@/lib/engine/importers/archives/zstd";
import { scanValue, skipBlank } from "@/lib/engine/importers/json/scan";
import { isTooHeavy } from "@/lib/engine/importers/json/weight";
import { LIMITS } from "@/lib/server/limits";
import { ServiceError } from "@/lib/server/services/error";

const MAX_PARSED_BYTES = 400e6;

/** Reads a body as it streams in, and stops at the limit. It stays in memory, as its secrets are not yet masked. */
export async function readBody(
  request: Request,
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
    }
  } catch {
    throw new ServiceError("invalid", "The upload was cut off, and nothing was stored.");
  }
  if (receivedBytes > maxBytes) throw tooLarge;
  return receivedBytes === declared.length ? declared : Buffer.concat([declared.subarray(0, placedBytes), ...beyond]);
}

/** Codex compresses its requests while it is signed in to ChatGPT. Null if the body holds more than there is room for. */
function unpacked({ headers }: Request, bytes: Uint8Array, roomBytes: number): Uint8Array | null {
  const encoding = headers.get("content-encoding")?.toLowerCase() || "identity";
  if (encoding === "identity") return bytes;
  if (encoding !== "zstd") throw new ServiceError("unsupported", "Send the body plain or with zstd.");
  try {
    return unzstd(bytes, roomBytes);
  } catch {
    throw new ServiceError("invalid", "The body is not valid zstd.");
  }
}

/** Reads JSON that will be parsed on the thread that serves pages, and refuses what would exhaust its heap or stack. */
export async function readJsonText(request: Request, what: string, maxMb: number): Promise<string> {
  const overLimit = `${what} may be at most ${maxMb} MB.`;
  const bytes = unpacked(request, await readBody(request, maxMb * 1e6, overLimit), maxMb * 1e6);
  if (!bytes) throw new ServiceError("too-large", overLimit);
  if (isTooHeavy(bytes, MAX_PARSED_BYTES)) throw new ServiceError("too-large", "The body holds too many values.");
  if (scanValue(bytes, skipBlank(bytes, 0), bytes.length, LIMITS.jsonDepth).ending === "too-deep")
    throw new ServiceError("invalid", "The body is nested too deeply (TURNWEIGH_MAX_JSON_DEPTH).");
  return new TextDecoder().decode(bytes);
}
