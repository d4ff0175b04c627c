import type { Endpoint } from "@/lib/engine/models/endpoint";
import type { Dialect } from "./dialects/dialect";

// Both are allow-lists, so that no key or cookie crosses the gateway under any name.
const TO_PROVIDER = /^(accept|user-agent|anthropic-(version|beta)|openai-beta|x-stainless-.*|x-title|http-referer)$/;
const TO_AGENT = /^(content-type|retry-after(-ms)?|x-should-retry|(x-)?request-id|(x|anthropic)-ratelimit-.*)$/;

const only = (headers: Headers, allowed: RegExp) => new Headers([...headers].filter(([name]) => allowed.test(name)));

/** The agent's headers, with the connection's key in place of the workspace's. */
export function providerHeaders(agents: Headers, { provider, apiKey }: Endpoint, dialect: Dialect): Headers {
  const key = apiKey ? dialect.keyHeaders(apiKey, provider) : {};
  return new Headers({ ...Object.fromEntries(only(agents, TO_PROVIDER)), "content-type": "application/json", ...key });
}

export const agentHeaders = (providers: Headers) => only(providers, TO_AGENT);
