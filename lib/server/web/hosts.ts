import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { isIP } from "node:net";
import { withoutBrackets } from "@/lib/engine/models/addresses";
import { log } from "@/lib/server/log";

/** Nobody can register these. By the last two, an agent in a container calls the machine that runs it. */
const RESERVED = ["localhost", "*.localhost", "host.docker.internal", "host.containers.internal"];

const NAME_AND_PORT = /^([\w.-]{1,254}|\[[\da-f:.]+\])(?::\d*)?$/;
const LOGGED_NAMES = 20;

const withoutRoot = (name: string) => name.toLowerCase().replace(/\.$/, "");

function isOwn(name: string, ownNames: readonly string[]): boolean {
  // A page that was opened by an address came from that address.
  if (isIP(withoutBrackets(name))) return true;
  return [...RESERVED, ...ownNames.map(withoutRoot)].some((own) =>
    own.startsWith("*.") ? name.endsWith(own.slice(1)) : name === own,
  );
}

/**
 * The name that a request was sent to, unless it is the server's own. A web page can point its own name at this server,
 * and its scripts may then read the answers. They can also set X-Forwarded-Host, so that excuses no Host.
 */
export function foreignName(headers: IncomingHttpHeaders, ownNames: readonly string[]): string | undefined {
  const [forwarded] = String(headers["x-forwarded-host"] ?? "").split(",");
  // A browser always sends a Host. Some load balancers' checks send none.
  return [headers.host, forwarded?.trim()]
    .flatMap((host) => (host ? withoutRoot(NAME_AND_PORT.exec(host.toLowerCase())?.[1] ?? "") : []))
    .find((name) => !isOwn(name, ownNames));
}

const adviceFor = (name: string) =>
  name
    ? `Turnweigh does not answer to the name ${name}. If it is this server's, add it to TURNWEIGH_HOSTS, or set TURNWEIGH_URL to the public address, and restart the server.`
    : "The request's Host is not a valid name.";

/** Gives the function that refuses a request for another name, and says whether it did. */
export function hostGuard(ownNames: readonly string[]) {
  const logged = new Set<string>();
  return ({ headers, url }: IncomingMessage, response: ServerResponse): boolean => {
    const name = foreignName(headers, ownNames);
    if (name === undefined) return false;
    const message = adviceFor(name);
    if (!logged.has(name) && logged.size < LOGGED_NAMES) {
      logged.add(name);
      log.warn(message);
    }
    // Agents and the API's clients show `error.message`.
    const [type, body] = url?.startsWith("/api/")
      ? ["application/json", JSON.stringify({ error: { code: "forbidden", message } })]
      : ["text/plain; charset=utf-8", `${message}\n`];
    response.writeHead(403, { "content-type": type, "cache-control": "no-store" }).end(body);
    return true;
  };
}
