import type { IncomingMessage, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { pipeline } from "node:stream/promises";
import { log } from "@/lib/server/log";
import { gatewayHandler } from "./operations/experiments";

const BELOW = "/api/v1/gateway/";

function segmentsOf({ pathname }: URL): string[] {
  try {
    return pathname.slice(BELOW.length).split("/").filter(Boolean).map(decodeURIComponent);
  } catch {
    return [];
  }
}

async function answer(incoming: IncomingMessage, outgoing: ServerResponse, url: URL, id: string, path: string[]) {
  const hangUp = new AbortController();
  outgoing.on("close", () => outgoing.writableFinished || hangUp.abort());
  const headers = new Headers(incoming.headers as Record<string, string>);
  // A `Request` would put the body through a web stream, which copies it.
  const request = { method: incoming.method ?? "", url: url.href, headers, body: incoming, signal: hangUp.signal };
  const response = await gatewayHandler(request, { params: Promise.resolve({ id, path }) });
  outgoing.writeHead(response.status, Object.fromEntries(response.headers));
  if (!response.headers.has("x-accel-buffering")) return void outgoing.end(Buffer.from(await response.arrayBuffer()));
  outgoing.flushHeaders();
  // The gateway itself records a stream that either side breaks off.
  await pipeline(response.body ?? [], outgoing).catch(() => {});
}

/** Gives an agent's request to the gateway's handler, sparing it Next's routing. False leaves the request to Next. */
export function servesGateway(incoming: IncomingMessage, outgoing: ServerResponse): boolean {
  if (!incoming.url?.startsWith(BELOW) || (incoming.method !== "POST" && incoming.method !== "GET")) return false;
  const url = new URL(incoming.url, "http://localhost");
  const [id, ...path] = url.pathname.startsWith(BELOW) ? segmentsOf(url) : [];
  if (!id || path.length === 0) return false;
  answer(incoming, outgoing, url, id, path).catch((err) => {
    log.warn({ err }, "The gateway could not answer");
    outgoing.destroy();
  });
  return true;
}

/** Codex tries a WebSocket first. At this status it turns to HTTP at once, and at any other only after its retries. */
export function refuseSocket(incoming: IncomingMessage, socket: Duplex): void {
  if (!incoming.url?.startsWith(BELOW)) return;
  socket.on("error", () => socket.destroy());
  socket.end("HTTP/1.1 426 Upgrade Required\r\nconnection: close\r\ncontent-length: 0\r\n\r\n");
}
