import type { Endpoint } from "@/lib/engine/models/endpoint";
import type { Dialect } from "./dialects/dialect";

const anyOf = (...names: string[]) => new RegExp(`^(${names.join("|")})$`);

/** Without these, OpenAI reads Codex's requests in another way, or sends them to a machine that lacks their cache. */
const CODEX = [
  "originator|(session|thread)[-_]id|x-client-request-id|x-openai-(subagent|internal-codex-(responses-lite|residency))",
  "x-codex-(beta-features|exclude(-stream-fields)?|turn-(state|metadata)|(window|parent-thread)-id|routing-hint)",
];

// Both are allow-lists, so that no key or cookie crosses the gateway under any name.
const TO_PROVIDER = anyOf(
  "accept|user-agent|anthropic-(version|beta)|openai-beta|x-stainless-.*|x-title|http-referer",
  "x-app|x-goog-api-client|x-session-(id|affinity)",
  ...CODEX,
);
const TO_AGENT = anyOf(
  "content-type|retry-after(-ms)?|x-should-retry|(x-)?request-id|(x|anthropic)-ratelimit-.*",
  "openai-model|x-reasoning-included|x-codex-turn-state|x-models-etag",
);

const only = (headers: Headers, allowed: RegExp) => new Headers([...headers].filter(([name]) => allowed.test(name)));

/** The agent's headers, with the connection's key in place of the workspace's. */
export function providerHeaders(agents: Headers, { provider, apiKey }: Endpoint, dialect: Dialect): Headers {
  const key = apiKey ? dialect.keyHeaders(apiKey, provider) : {};
  return new Headers({ ...Object.fromEntries(only(agents, TO_PROVIDER)), "content-type": "application/json", ...key });
}

export const agentHeaders = (providers: Headers) => only(providers, TO_AGENT);
