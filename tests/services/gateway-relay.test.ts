import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { expect, test, vi } from "vitest";
import { conversationBlocks, conversationCalls } from "@/db/schema/experiments";
import { createExperiment } from "@/lib/server/services/experiments/create";
import { getExperiment } from "@/lib/server/services/experiments/get";
import { updateExperiment } from "@/lib/server/services/experiments/update";
import { loadReport } from "@/lib/server/services/report-store/rows";
import { deleteReport } from "@/lib/server/services/reports/delete";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { listTraces } from "@/lib/server/services/traces/list";
import { BILLED, toolTurn } from "../providers/tool-loop";
import { CALL_USD, EDITED, fileText, openGateway, PROVIDER_KEY } from "./gateway";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const MASKED = "[Old tool result removed]";
const UNAIDED = "mask:keep=1,recall=false";
const SCHEMA = { type: "object", properties: { path: { type: "string" } } };
const HELLO = { messages: [{ role: "user", content: "Hello" }] };
const threeCalls = (request, index) => toolTurn(request, index === 3 ? { says: "Done." } : {});

function gate() {
  let open: () => void;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

test("OpenAI's SDK runs a streamed tool loop, and the trace has the usage that it never asked for", async () => {
  const { url, key, sent, settled } = await openGateway(await newWorkspace(), { respond: threeCalls, spec: UNAIDED });
  const client = new OpenAI({ baseURL: `${url}/arms/edited/tasks/t-1/v1`, apiKey: key });
  let step = 0;
  const read = { name: "read", description: "Reads.", parameters: SCHEMA, function: () => fileText(++step) };
  const tools = [{ type: "function", function: read }];
  const chunks = [];
  const runner = client.chat.completions.runTools({ model: "small", stream: true, tools, ...HELLO });
  runner.on("chunk", (chunk) => chunks.push(chunk));

  expect(await runner.finalContent()).toBe("Done.");
  expect(chunks.filter(({ choices }) => choices.length === 0)).toEqual([]);
  const results = sent[3].body.messages.filter(({ role }) => role === "tool");
  expect(results.map(({ content }) => content)).toEqual([MASKED, MASKED, fileText(3)]);
  expect(sent[3].headers.authorization).toBe(`Bearer ${PROVIDER_KEY}`);
  expect(JSON.stringify(sent)).not.toContain(key);

  const { traces, experiment } = await settled();
  expect(traces).toMatchObject([{ tags: { experiment: "Trial", arm: "edited" }, taskId: "t-1", calls: 4 }]);
  const { calls } = traces[0].trace.threads[0];
  expect(calls.map(({ usage }) => usage)).toMatchObject(Array(4).fill(BILLED));
  expect(calls.map(({ events }) => events.map(({ kind }) => kind))).toEqual([[], [], ["prune"], ["prune"]]);
  expect(calls.every(({ latencyMs }) => latencyMs >= 0)).toBe(true);
  expect(traces[0].costUsd).toBeCloseTo(4 * CALL_USD, 9);
  expect(experiment.spending.spentUsd).toBeCloseTo(4 * CALL_USD, 9);
});

test("Anthropic's SDK runs a streamed tool loop, and signatures and markers reach the provider", async () => {
  const { url, key, sent, settled } = await openGateway(await newWorkspace(), {
    respond: threeCalls,
    spec: UNAIDED,
    provider: "anthropic",
  });
  const defaultHeaders = { "x-turnweigh-arm": "edited", "anthropic-beta": "some-beta" };
  const client = new Anthropic({ baseURL: url, apiKey: key, authToken: null, defaultHeaders });
  const system = [{ type: "text", text: "Be brief.", cache_control: { type: "ephemeral" } }];
  const request = { model: "small", max_tokens: 100, system, tools: [{ name: "read", input_schema: SCHEMA }] };
  const messages = [...HELLO.messages];
  for (let step = 1; ; step++) {
    const { content, stop_reason } = await client.messages.stream({ ...request, messages }).finalMessage();
    if (stop_reason !== "tool_use") break;
    const result = { type: "tool_result", tool_use_id: content[1].id, content: fileText(step) };
    messages.push({ role: "assistant", content }, { role: "user", content: [result] });
  }

  const expected = JSON.stringify(messages).replace(fileText(1), MASKED).replace(fileText(2), MASKED);
  expect(sent[3].body).toEqual({ ...request, stream: true, messages: JSON.parse(expected) });
  expect(expected).toContain("signed-call_");
  expect(sent[3].headers).toMatchObject({ "x-api-key": PROVIDER_KEY, "anthropic-beta": "some-beta" });
  expect(JSON.stringify(sent)).not.toContain(key);
  const { traces } = await settled();
  expect(traces).toMatchObject([{ calls: 4, inputTokens: 4000, cacheReadTokens: 1200, outputTokens: 80 }]);
});

test("an unchanged arm sends the very bytes, which gain only the request for usage or a missing limit", async () => {
  const { post, sent } = await openGateway(await newWorkspace());
  const raw =
    '{ "model":"small", "seed": 12345678901234567890, "x_new": {"b":1,"2":2}, "messages":[{"role":"user"}],"max_tokens":32000}';
  await post(raw, { below: "/arms/plain" });
  const streamed = raw.replace("{", '{"stream":true,');
  await (await post(streamed, { below: "/arms/plain" })).text();
  await post(raw.replace(',"max_tokens":32000', ""), { below: "/arms/plain" });
  expect(sent.map(({ raw }) => raw)).toEqual([
    raw,
    `${streamed.slice(0, -1)},"stream_options":{"include_usage":true}}`,
    raw,
  ]);
});

test("an event reaches the agent while the provider is still writing", async () => {
  const { opened, open } = gate();
  const { post } = await openGateway(await newWorkspace(), { respond: (r) => toolTurn(r, { pause: opened }) });
  const reader = (await post({ ...HELLO, stream: true })).body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toContain('"role":"assistant"');
  open();
  while (!(await reader.read()).done);
});

test("a provider's error keeps its status and its wait, costs nothing, and the retry joins the conversation", async () => {
  const body = { error: { message: `Slow down, ${PROVIDER_KEY}` } };
  const limited = { status: 429, headers: { "retry-after": "7", "set-cookie": "a=b" }, body };
  const respond = (request, index) => (index === 0 ? limited : toolTurn(request));
  const { post, settled } = await openGateway(await newWorkspace(), { respond });
  const refused = await post(HELLO);
  expect([refused.status, refused.headers.get("retry-after"), refused.headers.get("set-cookie")]).toEqual([
    429,
    "7",
    null,
  ]);
  expect(await refused.json()).toEqual({ error: { message: "Slow down, [key]" } });
  expect((await post(HELLO)).headers.get("x-turnweigh-arm")).toBe(refused.headers.get("x-turnweigh-arm"));
  const { traces, experiment } = await settled();
  expect(traces).toMatchObject([{ calls: 1 }]);
  expect(experiment.spending).toMatchObject({ calls: 1, lostCalls: 0 });
});

test("a reply that the agent walks away from is read to its end, and billed", async () => {
  const context = await newWorkspace();
  const { opened, open } = gate();
  const { post, settled } = await openGateway(context, { respond: (r) => toolTurn(r, { pause: opened }) });
  const leaving = new AbortController();
  await post({ ...HELLO, stream: true }, { signal: leaving.signal });
  leaving.abort();
  const isNoticed = ({ workspaceId, status }) => workspaceId === context.workspaceId && status === "interrupted";
  await vi.waitUntil(async () => (await context.db.select().from(conversationCalls)).some(isNoticed), 10_000);
  open();
  await post(HELLO);
  const { traces, experiment } = await settled();
  expect(traces).toMatchObject([{ calls: 2, outputTokens: 40, warnings: [expect.stringContaining("hung up")] }]);
  expect(experiment.spending.spentUsd).toBeCloseTo(2 * CALL_USD, 9);
});

test("a stream that the provider breaks off breaks for the agent too, and counts at its worst", async () => {
  const { opened, open } = gate();
  const pause = opened.then(() => Promise.reject(new Error("Broken")));
  const { post, settled } = await openGateway(await newWorkspace(), { respond: (r) => toolTurn(r, { pause }) });
  const response = await post({ ...HELLO, stream: true });
  open();
  await expect(response.text()).rejects.toThrow();
  const { experiment } = await settled();
  expect(experiment).toMatchObject({
    spending: { lostCalls: 1 },
    flagged: [{ flags: [{ kind: "interrupted" }, { kind: "provider-failed" }] }],
  });
});

test("a provider that is down gives 502 and costs nothing", async () => {
  const { post, upstream, settled } = await openGateway(await newWorkspace());
  await upstream.close();
  expect((await post(HELLO)).status).toBe(502);
  expect(await settled()).toMatchObject({ traces: [], experiment: { spending: { spentUsd: 0 } } });
});

test("when the provider refuses the edited request, the original goes through and the trace is flagged", async () => {
  const respond = (request) => (request.raw.includes(MASKED) ? { status: 400, body: "No edits" } : toolTurn(request));
  const { agent, sent, settled } = await openGateway(await newWorkspace(), { respond });
  const { messages } = await agent(EDITED).step(3);
  expect(sent.at(-1).body.messages).toEqual(messages.slice(0, -2));
  const { traces, experiment } = await settled();
  expect(traces).toMatchObject([{ calls: 3, tags: { flag: "sent-original" } }]);
  expect(experiment.flagged).toMatchObject([{ arm: "edited", flags: [{ kind: "edit-refused", detail: "No edits" }] }]);
});

test("calls made at once never pass the cap, and raising it lets the agent go on", async () => {
  const context = await newWorkspace();
  // A call's worst cost is about $0.002, so one at a time fits, and three in all.
  const { id, post, sent, settled } = await openGateway(context, { maxUsd: 0.0045 });
  const answers = await Promise.all(Array.from({ length: 8 }, () => post(HELLO)));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 402, 402, 402, 402, 402]);
  expect(sent).toHaveLength(3);
  const { spending, flaggedCalls } = (await settled()).experiment;
  expect([spending.spentUsd, flaggedCalls]).toEqual([expect.closeTo(3 * CALL_USD, 9), 5]);
  await updateExperiment(context, { id, maxUsd: 1 });
  expect((await post(HELLO)).status).toBe(200);
});

test("a fast call is held and charged at its own rates, with the compaction that the provider ran in it", async () => {
  const model = "claude-opus-4-8";
  const iterations = [{ type: "compaction", input_tokens: 2000, output_tokens: 200 }];
  const usage = { input_tokens: 1000, output_tokens: 100, speed: "fast", iterations };
  const body = { id: "msg", type: "message", model, content: [{ type: "text", text: "Hi" }], usage };
  const options = { provider: "anthropic", model, maxUsd: 0.2, respond: () => ({ body }) };
  const { url, key, settled } = await openGateway(await newWorkspace(), options);
  const client = new Anthropic({ baseURL: url, apiKey: key, maxRetries: 0 });
  const ask = (max_tokens) => client.messages.create({ model, max_tokens, speed: "fast", ...HELLO });

  // 6,000 tokens of output cost $0.15 at the standard rate, and twice that in fast mode.
  await expect(ask(6000)).rejects.toMatchObject({ status: 402 });
  await ask(100);
  const { experiment, traces } = await settled();
  expect(experiment.spending.spentUsd).toBeCloseTo((2 * (3000 * 5 + 300 * 25)) / 1e6, 9);
  expect(traces[0].trace.threads[0].calls[0].usage).toMatchObject({ speed: "fast", passes: [{ kind: "compaction" }] });
});

test("a model without a price needs a cap in tokens", async () => {
  const context = await newWorkspace();
  const { id, post, request } = await openGateway(context);
  const local = { ...HELLO, model: "local" };
  await expect(createExperiment(context, { ...request, name: "B", model: "local" })).rejects.toThrow("cap in tokens");
  expect((await (await post(local)).json()).error.message).toContain("No price is known for local");
  await updateExperiment(context, { id, maxTokens: 1500 });
  expect([(await post(local)).status, (await post(local)).status]).toEqual([200, 402]);
});

test.each([
  ["claude-opus-4-6", "rewrite-reasoning", "signs or encrypts its reasoning"],
  ["claude-opus-4-6", "mask+drop-reasoning", "refuses a tool loop whose reasoning was left out"],
  ["gpt-4o", "cache:ttl=1h", "no cache lifetime"],
  ["small", "gemini-cli", "context window of small is unknown"],
])("%s with %s is refused when the experiment is made", async (model, spec, reason) => {
  await expect(openGateway(await newWorkspace(), { model, spec })).rejects.toThrow(reason);
});

test("a paused experiment lets its conversations finish, and an ended one takes nothing", async () => {
  const context = await newWorkspace();
  const { id, agent, post } = await openGateway(context);
  const started = await agent().step();
  await updateExperiment(context, { id, status: "paused" });
  await started.step();
  expect((await post(HELLO)).status).toBe(403);
  await updateExperiment(context, { id, status: "ended" });
  expect((await post({ messages: started.messages })).status).toBe(403);
  await expect(updateExperiment(context, { id, status: "running" })).rejects.toThrow("has ended");
});

test("an ended experiment keeps its totals, with its last calls, after its traces are deleted", async () => {
  const context = await newWorkspace();
  const { id, agent, settled } = await openGateway(context);
  await agent(EDITED).step(2);
  await updateExperiment(context, { id, status: "ended" });
  const { traces } = await settled();
  await vi.waitUntil(async () => (await loadReport(context, "experiment", id, "totals")).totals, { timeout: 30_000 });
  await deleteTraces(context, { ids: traces.map(({ id }) => id) });
  expect((await getExperiment(context, { id })).arms).toMatchObject([
    { traces: 0 },
    { traces: 1, calls: 2, costUsd: expect.closeTo(2 * CALL_USD, 8) },
  ]);
});

test("bad requests are refused with their cause, and none reaches the provider", async () => {
  const { post, sent, url, key } = await openGateway(await newWorkspace());
  const answers = [
    await post(HELLO, { headers: { authorization: "" } }),
    await post("{"),
    await post({ messages: [] }),
    await post(HELLO, { below: "/arms/third" }),
    await fetch(`${url}/v1/embeddings`, { method: "POST", headers: { "x-api-key": key }, body: "{}" }),
  ];
  expect(answers.map(({ status }) => status)).toEqual([401, 400, 400, 404, 404]);
  expect((await answers[3].json()).error.message).toBe("This test's variants are plain, edited.");
  expect(sent).toEqual([]);
});

test("a secret reaches the provider and is stored nowhere, and deleting leaves what it says", async () => {
  const context = await newWorkspace();
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const respond = (request) => toolTurn(request, { says: `I see ${secret}.` });
  const { id, agent, sent, settled } = await openGateway(context, { respond });
  await agent(EDITED, `Use ${secret}.`).step(2);
  await agent(EDITED, "Another task.").step();
  const { traces } = await settled();
  const rows = async () => {
    const all = [
      ...(await context.db.select().from(conversationBlocks)),
      ...(await context.db.select().from(conversationCalls)),
    ];
    return JSON.stringify(all.filter(({ workspaceId }) => workspaceId === context.workspaceId));
  };
  expect(sent[1].raw).toContain(secret);
  expect((await rows()) + JSON.stringify(traces)).not.toContain(secret);
  expect(await rows()).toContain("Use [secret].");

  await deleteTraces(context, { ids: [traces.find(({ calls }) => calls === 2).id] });
  expect(await rows()).not.toContain("Use [secret].");
  await deleteReport(context, { id });
  await expect(getExperiment(context, { id })).rejects.toThrow("does not exist");
  expect((await listTraces(context, {})).rows).toHaveLength(1);
});
