import { createReadStream } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import path from "node:path";
import { pipeline } from "node:stream/promises";

const CLIENT = "client.mjs";

/** Under a developer's home. */
export const SYNC_FOLDER = ".turnweigh-sync";

/** Hands out `sync` as one file. It is the same for everyone, and holds no secret. False leaves the request to Next. */
export function servesClient({ method, url }: IncomingMessage, response: ServerResponse, root: string): boolean {
  if (method !== "GET" || url !== `/${CLIENT}`) return false;
  response.setHeader("content-type", "text/plain; charset=utf-8").setHeader("cache-control", "no-cache");
  // A download that breaks off is the client's to notice.
  pipeline(createReadStream(path.join(root, "dist", CLIENT)), response).catch(() => {});
  return true;
}

/** As one word of a POSIX shell. */
export const quoted = (word: string) => `'${word.replaceAll("'", String.raw`'\''`)}'`;

const SAVED_CLIENT = `~/${SYNC_FOLDER}/${CLIENT}`;

export const fetchCommand = (url: string) => `curl -fsS --create-dirs -o ${SAVED_CLIENT} ${quoted(`${url}/${CLIENT}`)}`;

/** Takes a machine that has only Node to its first sync. */
export function setUpCommand({ origin, key, hook }: { origin: string; key: string; hook: boolean }): string {
  const sync = `node ${SAVED_CLIENT} sync --url ${quoted(origin)} ${hook ? "--hook" : "--save"}`;
  return `${fetchCommand(origin)} && TURNWEIGH_API_KEY=${key} ${sync}`;
}
