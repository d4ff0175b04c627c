import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished, vi } from "vitest";
import { unpackTrace } from "@/lib/engine/trace/pack";
import { refuseSocket, servesGateway } from "@/lib/server/api/gateway-path";
import { createApiKey } from "@/lib/server/services/api-keys/create";
import { saveConnection } from "@/lib/server/services/connections/save";
import { createExperiment } from "@/lib/server/services/experiments/create";
import { getExperiment } from "@/lib/server/services/experiments/get";
import { PATIENCE } from "@/lib/server/services/gateway/patience";
import { tendGateway } from "@/lib/server/services/gateway/tend";
import { setModelPrice } from "@/lib/server/services/prices/set-price";
import type { Context } from "@/lib/server/services/service";
import { listTraces } from "@/lib/server/services/traces/list";
import { loadTraceVersion } from "@/lib/server/services/traces/load-version";
import { shareRuntime } from "@/lib/server/web/current-runtime";
import { serve } from "../providers/serve";
import type { Responder } from "../providers/server";
import { toolTurn } from "../providers/tool-loop";

export const PROVIDER_KEY = "the-provider-key";
/** At the prices below: 700 × $1, 300 × $0.10 and 20 × $10 for each million. */
export const CALL_USD = 0.00093;
/** So that a busy machine sends no call round the books. */
export const ENDLESS = Object.fromEntries(Object.keys(PATIENCE).map((name) => [name, 600_000]));
export const fileText = (step: number) => `File ${step}. ${"Some words of it. ".repeat(30)}`;

/** The gateway on a loopback port, without the rest of the app. */
export async function listen(context: Context) {
  shareRuntime(context);
  Object.assign(PATIENCE, ENDLESS);
  onTestFinished(tendGateway(context.db));
  const server = createServer({ keepAliveTimeout: 75_000 }, servesGateway).on("upgrade", refuseSocket);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}/api/v1/gateway`;
}

/** The experiment and its traces, once every call is in them. */
export async function settled(context: Context, id: string) {
  const get = () => getExperiment(context, { id });
  await vi.waitUntil(async () => (await get()).recording === 0, { timeout: 40_000, interval: 200 });
  const { rows } = await listTraces(context, { order: "asc" });
  const read = async (row) => ({ ...row, trace: unpackTrace(await loadTraceVersion(context, row)) });
  return { experiment: await get(), traces: await Promise.all(rows.map(read)) };
}

/** An experiment with the arms `plain` and `edited`, before a provider of the test's own. */
export async function openGateway(
  context: Context,
  { spec = "mask:keep=1", respond = ((request) => toolTurn(request)) as Responder, provider = "vllm", ...more } = {},
) {
  const upstream = await serve(respond);
  const connection = { provider, name: "Provider", baseUrl: upstream.baseUrl, apiKey: PROVIDER_KEY };
  const { id: connectionId } = await saveConnection(context, connection);
  await setModelPrice(context, { model: "small", input: 1, cacheRead: 0.1, output: 10 });
  const arms = [
    { name: "plain", spec: "as-recorded" },
    { name: "edited", spec },
  ];
  const request = { name: "Trial", connectionId, model: "small", arms, maxUsd: 10, ...more };
  const { id } = await createExperiment(context, request);
  const { key } = await createApiKey(context, { name: "Agent" });
  const url = `${await listen(context)}/${id}`;

  function post(body, { below = "", headers = {}, signal = undefined } = {}) {
    return fetch(`${url}${below}/v1/chat/completions`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, ...headers },
      body: typeof body === "string" ? body : JSON.stringify({ model: "small", max_tokens: 100, ...body }),
      signal,
    });
  }

  /** An agent on Chat Completions. Each step sends its history, then adds the reply and a result. */
  function agent(options = {}, task = "Read the files.") {
    const self = {
      messages: [{ role: "user", content: task }],
      arms: [],
      async step(times = 1) {
        for (let done = 0; done < times; done++) {
          const response = await post({ messages: self.messages }, options);
          self.arms.push(response.headers.get("x-turnweigh-arm"));
          const { message } = (await response.json()).choices[0];
          const content = fileText(self.arms.length);
          const result = message.tool_calls
            ? { role: "tool", tool_call_id: message.tool_calls[0].id }
            : { role: "user" };
          self.messages.push(message, { ...result, content });
        }
        return self;
      },
    };
    return self;
  }

  return { id, key, url, request, sent: upstream.requests, upstream, post, agent, settled: () => settled(context, id) };
}

export const EDITED = { below: "/arms/edited" };
