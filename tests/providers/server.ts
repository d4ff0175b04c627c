import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";

export interface Received {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: ReturnType<typeof JSON.parse>;
  raw: string;
}

/** A string body is sent as it is, a generator piece by piece, and any other as JSON. "hang" never answers, and "reset" drops the connection. */
export type Answer = { status?: number; headers?: Record<string, string>; body?: unknown } | "hang" | "reset";

export type Responder = (request: Received, index: number) => Answer | Promise<Answer>;

/** Gives the answers in turn, and the last one from then on. */
export function inTurn(...answers: Answer[]): Responder {
  return (_request, index) => answers[Math.min(index, answers.length - 1)];
}

/** A model provider on a free loopback port, which keeps what it was sent. */
export async function startProvider(respond: Responder) {
  const requests: Received[] = [];
  // On a busy machine, a shorter time could end a connection just as it is used again.
  const server = createServer({ keepAliveTimeout: 75_000 }, async (incoming, response) => {
    const { method = "", url: path = "", headers } = incoming;
    const raw = await text(incoming);
    const request = { method, path, headers, body: JSON.parse(raw || "null"), raw };
    const answer = await respond(request, requests.push(request) - 1);
    if (answer === "hang") return;
    if (answer === "reset") return incoming.socket.destroy();
    response.writeHead(answer.status ?? 200, { "content-type": "application/json", ...answer.headers });
    if (answer.body?.[Symbol.asyncIterator]) return pipeline(answer.body, response).catch(() => {});
    response.end(typeof answer.body === "string" ? answer.body : JSON.stringify(answer.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    port,
    baseUrl: `http://127.0.0.1:${port}/v1`,
    requests,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
