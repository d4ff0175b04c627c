import { once } from "node:events";
import type { Server, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/server/log";

const GRACE_MS = 20_000;
const WORD_OR_ID = /^([a-z][a-z\d.-]{0,19}|[\da-f]{8}((-[\da-f]{4}){3}-[\da-f]{12})?|)$/;

/** A query can hold a search or a file's name, and a path the token of a share link or an invitation. */
function loggablePath(url: string): string {
  const [path = ""] = url.split("?");
  const segments = path.split("/").map((segment) => (WORD_OR_ID.test(segment) ? segment : "*"));
  return segments.slice(0, 12).join("/");
}

export function logRequests(server: Server): void {
  server.on("request", ({ method, url = "" }, response) => {
    const startedAt = Date.now();
    response.once("finish", () => {
      const status = response.statusCode;
      const entry = { method, path: loggablePath(url), status, ms: Date.now() - startedAt };
      if (status >= 500) log.error(entry, "A request failed");
      else if (status >= 400) log.info(entry, "A request was refused");
      else log.debug(entry, "A request was answered");
    });
  });
}

/** Gives the function that stops listening, lets the requests in flight finish, and then closes every connection. */
export function drainable(server: Server): () => Promise<void> {
  const inFlight = new Set<ServerResponse>();
  server.on("request", (_, response) => {
    inFlight.add(response);
    response.once("close", () => inFlight.delete(response));
    if (!server.listening) response.shouldKeepAlive = false;
  });

  async function allAnswered(): Promise<void> {
    // A set's iterator also visits what is added meanwhile.
    for (const response of inFlight) await once(response, "close");
  }

  return async () => {
    server.close();
    for (const response of inFlight) response.shouldKeepAlive = false;
    await Promise.race([allAnswered(), sleep(GRACE_MS, null, { ref: false })]);
    if (inFlight.size > 0) log.warn({ requests: inFlight.size }, "Requests were cut off by the shutdown");
    server.closeAllConnections();
  };
}
