import { formatBytes } from "@/lib/format";
import { ServiceError } from "@/lib/services/error";

/** Reads a body as it streams in, and stops at the limit. It stays in memory, as its secrets are not yet masked. */
export async function readBody(request: Request, maxBytes: number): Promise<Uint8Array> {
  const tooLarge = new ServiceError(
    "too-large",
    `The file is over the limit of ${formatBytes(maxBytes)} (TURNWEIGH_MAX_FILE_MB).`,
  );
  const declaredBytes = Number(request.headers.get("content-length"));
  if (declaredBytes > maxBytes) throw tooLarge;

  const chunks: Uint8Array[] = [];
  let receivedBytes = 0;
  try {
    for await (const chunk of request.body ?? []) {
      receivedBytes += chunk.length;
      if (receivedBytes > maxBytes) break;
      chunks.push(chunk);
    }
  } catch {
    throw new ServiceError("invalid", "The upload was cut off, and nothing was stored.");
  }
  if (receivedBytes > maxBytes) throw tooLarge;
  return Buffer.concat(chunks);
}
