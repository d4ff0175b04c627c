import { gunzipSync } from "node:zlib";
import { zipSync } from "fflate";
import type { TaskFile } from "@/lib/engine/lab/environments/types";
import { sum } from "@/lib/engine/stats/basics";
import { MASK } from "@/lib/engine/trace/secrets";
import { packFile } from "./masking";

/** In bytes, since a file may not fit in a string. */
function masksIn(bytes: Uint8Array): number {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  let count = 0;
  for (let at = buffer.indexOf(MASK); at !== -1; at = buffer.indexOf(MASK, at + 1)) count++;
  return count;
}

/** The upload with its secrets masked, as a file that expands to the same `members`. Null if it holds none. */
export function maskTaskFile(upload: TaskFile, members: TaskFile[]): { bytes: Uint8Array; secrets: number } | null {
  const masked = members.map(({ name, bytes }) => {
    const packed = packFile(bytes);
    return { name, packed, secrets: bytes.length && masksIn(gunzipSync(packed)) - masksIn(bytes) };
  });
  const secrets = sum(masked.map(({ secrets }) => Math.max(secrets, 0)));
  const [first] = masked;
  if (secrets === 0 || !first) return null;
  const folder = `${upload.name}/`;
  if (!first.name.startsWith(folder)) return { bytes: first.packed, secrets };
  const entries = masked.map(({ name, packed }) => [name.slice(folder.length), packed]);
  return { bytes: zipSync(Object.fromEntries(entries), { level: 0 }), secrets };
}
