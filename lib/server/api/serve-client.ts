import { createReadStream } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { CLIENT } from "./sync-client";

/** Hands out `sync` as one file. It is the same for everyone, and holds no secret. False leaves the request to Next. */
export function servesClient({ method, url }: IncomingMessage, response: ServerResponse, root: string): boolean {
  if (method !== "GET" || url !== `/${CLIENT}`) return false;
  response.setHeader("content-type", "text/plain; charset=utf-8").setHeader("cache-control", "no-cache");
  // A download that breaks off is the client's to notice.
  pipeline(createReadStream(path.join(root, "dist", CLIENT)), response).catch(() => {});
  return true;
}
