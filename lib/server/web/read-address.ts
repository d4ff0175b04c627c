import type { IncomingMessage } from "node:http";
import { ADDRESS_HEADER, isServerWide, isWorkspacePage, keyIn } from "@/lib/server/address";

/** Notes a request's address for the session, and sends a page's that names no workspace to have one chosen. */
export function readAddress(request: IncomingMessage): void {
  const { url = "/", method } = request;
  const reads = method === "GET" || method === "HEAD";
  const isNamed = keyIn(url) !== undefined;
  // Next passes an action on to the page that holds it, at a bare path and with the first request's headers.
  if (reads || isNamed) request.headers[ADDRESS_HEADER] = url;
  // These have one address each, which their headers and a proxy's rules go by.
  if (isNamed && isServerWide(url)) request.url = "/_not-found";
  // The browser's router keeps a layout between pages, so the layout itself must not be the one to redirect.
  else if (reads && !isNamed && isWorkspacePage(url)) request.url = "/api/open";
}
