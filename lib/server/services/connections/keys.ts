import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { Recent } from "@/lib/engine/billing/recent";

const CIPHER = "aes-256-gcm";
const IV_BYTES = 12;
const TAG_BYTES = 16;
const VERSION = "v1.";

/** A key opens only for the workspace and the address that it was entered for. */
interface Owner {
  workspaceId: string;
  baseUrl: string;
}

/** The gateway opens a key for every request. */
const derived = new Recent<Buffer>(1);
const cipherKey = (secret: string) =>
  derived.get(secret) ?? derived.keep(secret, Buffer.from(hkdfSync("sha256", secret, "", "connection keys", 32)));
const ownerBytes = ({ workspaceId, baseUrl }: Owner) => Buffer.from(JSON.stringify([workspaceId, baseUrl]));

export function sealKey(secret: string, owner: Owner, apiKey: string): string {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv(CIPHER, cipherKey(secret), iv).setAAD(ownerBytes(owner));
  return (
    VERSION + Buffer.concat([iv, cipher.update(apiKey), cipher.final(), cipher.getAuthTag()]).toString("base64url")
  );
}

/** Null if it was sealed under another secret. */
export function unsealKey(secret: string, owner: Owner, sealedKey: string): string | null {
  const bytes = Buffer.from(sealedKey.slice(VERSION.length), "base64url");
  try {
    const decipher = createDecipheriv(CIPHER, cipherKey(secret), bytes.subarray(0, IV_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(ownerBytes(owner)).setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  } catch {
    return null;
  }
}
