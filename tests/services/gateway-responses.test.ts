import OpenAI from "openai";
import { expect, onTestFinished, test } from "vitest";
import { createApiKey } from "@/lib/server/services/api-keys/create";
import { saveConnection } from "@/lib/server/services/connections/save";
import { createExperiment } from "@/lib/server/services/experiments/create";
import { startProvider } from "../rig/provider/server";
import { billOf } from "../rig/totals";
import { fileText, listen, PROVIDER_KEY, settled } from "./gateway";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const MASKED = "[Old tool result removed]";
const REQUEST = { model: "gpt-6.3-astra", store: false, tools: [{ type: "function", name: "read", parameters: {} }] };

async function open({ spec = "mask:keep=1,recall=false", below = "/arms/edited", defaultHeaders = {} } = {}) {
  const context = await newWorkspace();
  const provider = await startProvider({ reply: () => ({ purpose: "main", calls: [{ name: "read", input: {} }] }) });
  onTestFinished(provider.close);
  const connection = { provider: "openai", name: "Provider", baseUrl: `${provider.url}/v1`, apiKey: PROVIDER_KEY };
  const { id: connectionId } = await saveConnection(context, connection);
  const arms = [
    { name: "plain", spec: "as-recorded" },
    { name: "edited", spec },
  ];
  const trial = { name: "Trial", connectionId, model: REQUEST.model, arms, maxUsd: 100 };
  const { id } = await createExperiment(context, trial);
  const { key } = await createApiKey(context, { name: "Agent" });
  const client = new OpenAI({ baseURL: `${await listen(context)}/${id}${below}/v1`, apiKey: key, defaultHeaders });

  /** Adds steps to a history, every other one streamed. */
  async function run(input: object[], steps: number, more = {}) {
    for (let step = 1; step <= steps; step++) {
      const request = { ...REQUEST, input, ...more };
      const { output } = await (step % 2
        ? client.responses.create(request)
        : client.responses.stream(request).finalResponse());
      input.push(...output, { type: "function_call_output", call_id: output[1].call_id, output: fileText(step) });
    }
    return input;
  }
  return { client, key, provider, run, settled: () => settled(context, id) };
}

const task = () => [{ role: "user", content: "Read the files." }];

test("OpenAI's SDK runs a tool loop and compacts it, in one trace whose bill is the provider's", async () => {
  const { client, provider, run, settled } = await open();
  const { output } = await client.responses.compact({ model: REQUEST.model, input: await run(task(), 3) });
  await run(output, 2);

  const compacting = provider.exchanges[3];
  expect(compacting.url.pathname).toBe("/v1/responses/compact");
  const outputs = compacting.body.input.flatMap(({ output }) => output?.[0].text ?? output ?? []);
  expect(outputs).toEqual([MASKED, MASKED, fileText(3)]);
  expect(provider.exchanges.map(({ status }) => status)).toEqual(Array(6).fill(200));
  const { traces, experiment } = await settled();
  expect(traces).toMatchObject([{ calls: 6, costUsd: expect.closeTo(billOf(provider), 9), trace: { warnings: [] } }]);
  const [main, compactor] = traces[0].trace.threads;
  expect(main.calls[3].events.map(({ kind }) => kind)).toEqual(["compaction"]);
  expect(main.blocks.filter(({ kind }) => kind === "summary")).toMatchObject([{ text: "" }]);
  expect(compactor).toMatchObject({ role: "compactor", calls: { length: 1 } });
  expect(experiment.spending.spentUsd).toBeCloseTo(billOf(provider), 9);
});

test("a sub-agent with a copy of its parent's history is another thread of the session's trace", async () => {
  const defaultHeaders = { "session-id": "s", "x-codex-turn-state": "sticky", cookie: "secret" };
  const { provider, run, settled } = await open({ below: "", defaultHeaders });
  const as = (thread_id: string) => ({ client_metadata: { thread_id } });
  const parent = await run(task(), 2, as("parent"));
  await run([...parent, { role: "user", content: "Count." }], 2, as("child"));
  await run(parent, 1, as("parent"));

  const { traces } = await settled();
  expect(traces.map(({ trace }) => trace.threads.map(({ calls }) => calls.length))).toEqual([[3, 2]]);
  const [{ headers }] = provider.exchanges;
  expect(headers).toMatchObject({ "session-id": "s", "x-codex-turn-state": "sticky" });
  expect([headers.cookie, headers.authorization]).toEqual([undefined, `Bearer ${PROVIDER_KEY}`]);
});

test("what would leave the history or the bill with the provider is refused by name, and a bare text is not", async () => {
  const { client, provider, settled } = await open();
  for (const [name, param, more] of [
    ["previous_response_id", "previous_response_id", { previous_response_id: "resp_1", input: undefined }],
    ["conversation", "conversation", { conversation: { id: "conv_1" } }],
    ["item_reference", "input", { input: [...task(), { type: "item_reference", id: "rs_1" }] }],
    ["background", "background", { background: true }],
  ]) {
    const error = await client.responses.create({ ...REQUEST, input: "Hello", ...more }).catch((error) => error);
    expect(error).toMatchObject({ status: 400, type: "invalid_request_error", param, code: "unsupported_parameter" });
    expect(error.message).toContain(name);
  }
  expect(provider.exchanges).toEqual([]);
  await client.responses.create({ ...REQUEST, input: "Hello", previous_response_id: null });
  expect(provider.exchanges.map(({ body }) => body)).toEqual([
    { ...REQUEST, input: "Hello", previous_response_id: null },
  ]);
  expect((await settled()).traces).toMatchObject([{ title: "Hello" }]);
});

test("a token count is that of the request as it is then sent, and is no call of the conversation", async () => {
  const { client, provider, run, settled } = await open();
  const input = await run(task(), 3);
  const { model, tools } = REQUEST;
  const { input_tokens } = await client.responses.inputTokens.count({ model, tools, input });
  expect(JSON.stringify(provider.exchanges[3].body)).not.toContain(fileText(2));
  expect(input_tokens).toBe((await client.responses.create({ ...REQUEST, input })).usage.input_tokens);
  expect((await settled()).traces).toMatchObject([{ calls: 4 }]);
});

test("no summary is paid for to answer a token count", async () => {
  const { client, provider, run, settled } = await open({ spec: "summary:steps=3,keep=1,cap=20" });
  await client.responses.inputTokens.count({ model: REQUEST.model, input: await run(task(), 3) });
  expect(provider.exchanges.slice(3).map(({ url }) => url.pathname)).toEqual(["/v1/responses/input_tokens"]);
  await settled();
});
