import { createHmac } from "node:crypto";

/** 48 bits: hashes are compared within one conversation, or a few. */
export function keyedHash(key: string): (text: string) => string {
  return (text) => createHmac("sha256", key).update(text).digest("base64url").slice(0, 8);
}
