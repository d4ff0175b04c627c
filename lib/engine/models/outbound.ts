import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import { Readable } from "node:stream";
import { Agent, fetch as send, request as sendRaw } from "undici";
import { mayConnect, type OutboundPolicy, withoutBrackets } from "./addresses";
import { refusal } from "./refusal";

export type Outbound = typeof fetch;

/** Gives the addresses of a host name. */
export type Resolver = (host: string) => Promise<string[]>;

const systemResolver: Resolver = async (host) => (await lookup(host, { all: true })).map(({ address }) => address);

// Longer than a model call's own timeout: a reply that is not streamed sends nothing until it is complete.
const SILENCE_MS = 15 * 60_000;
const MAX_RESPONSE_BYTES = 64 * 2 ** 20;
/** As `fetch` sends them. */
const DEFAULT_HEADERS = { accept: "*/*", "user-agent": "undici" };
const WITHOUT_BODY = [204, 205, 304];

function privateAddress(host: string): Error {
  return refusal(
    `${host} is a private address, which this server may not call. Its operator can list it in TURNWEIGH_ALLOW_PRIVATE.`,
  );
}

/** The client of every outbound request. It follows no redirect, and connects only where the policy allows. */
export function createOutbound(policy: OutboundPolicy, resolve: Resolver = systemResolver): Outbound {
  // The socket gets the very addresses that were checked, so a second DNS answer cannot lead it elsewhere.
  const checkedLookup: LookupFunction = (host, { all }, done) => {
    resolve(host).then(
      (addresses) => {
        const allowed = addresses
          .filter((address) => mayConnect(policy, host, address))
          .map((address) => ({ address, family: isIP(address) }));
        const [first] = allowed;
        if (first) done(null, all ? allowed : first.address, first.family);
        else done(privateAddress(host), []);
      },
      (error) => done(error, []),
    );
  };
  const dispatcher = new Agent({
    connect: { lookup: checkedLookup },
    headersTimeout: SILENCE_MS,
    bodyTimeout: SILENCE_MS,
    maxResponseSize: MAX_RESPONSE_BYTES,
  });

  function checked(address: string): URL {
    const url = new URL(address);
    if (!/^https?:$/.test(url.protocol)) throw refusal("Only http:// and https:// addresses can be called.");
    // A socket looks up no literal address.
    const host = withoutBrackets(url.hostname);
    if (isIP(host) && !mayConnect(policy, host, host)) throw privateAddress(host);
    return url;
  }

  async function fetched(request: Request, signal = request.signal): Promise<Response> {
    const response = await send(checked(request.url), {
      method: request.method,
      headers: [...request.headers],
      body: request.body && (await request.arrayBuffer()),
      signal,
      redirect: "manual",
      dispatcher,
    });
    // undici declares its own copy of the standard type.
    return response as unknown as Response;
  }

  /** `fetch` would copy the bytes three times over. Unlike it, this asks for an answer that is not compressed. */
  async function relayed(
    address: string,
    body: Uint8Array,
    { method, headers, signal }: RequestInit,
  ): Promise<Response> {
    const all = { ...DEFAULT_HEADERS, ...Object.fromEntries(new Headers(headers)), "accept-encoding": "identity" };
    const answer = await sendRaw(checked(address), { method, headers: all, body, signal, dispatcher });
    const pairs = Object.entries(answer.headers).map(([name, value = ""]): [string, string] => [
      name,
      [value].flat().join(", "),
    ]);
    const isEmpty = WITHOUT_BODY.includes(answer.statusCode);
    if (isEmpty) await answer.body.dump();
    const stream = isEmpty ? null : (Readable.toWeb(answer.body) as ReadableStream);
    return new Response(stream, { status: answer.statusCode, headers: pairs });
  }

  return async (input, init) => {
    const response = await (typeof input === "string" && init?.body instanceof Uint8Array
      ? relayed(input, init.body, init)
      : fetched(new Request(input, init), init?.signal ?? undefined));
    if (response.status >= 300 && response.status < 400 && response.headers.has("location")) {
      await response.body?.cancel();
      const { host } = new URL(input instanceof Request ? input.url : input);
      throw refusal(`${host} answered with a redirect, which is never followed. Use the address that it leads to.`);
    }
    return response;
  };
}
