import { expect, test } from "vitest";
import { CALL_USD, openGateway, PROVIDER_KEY } from "./gateway";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const contents = [{ role: "user", parts: [{ text: "Read the files." }] }];
const usageMetadata = { promptTokenCount: 1000, cachedContentTokenCount: 300, candidatesTokenCount: 5 };
const chunks = [
  { candidates: [{ content: { role: "model", parts: [{ text: "Do" }] } }] },
  {
    candidates: [{ content: { role: "model", parts: [{ text: "ne." }] }, finishReason: "STOP" }],
    usageMetadata: { ...usageMetadata, thoughtsTokenCount: 15, totalTokenCount: 1020 },
  },
];
const events = chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\r\n\r\n`).join("");

function respond({ path }) {
  if (path.includes("alt=sse")) return { headers: { "content-type": "text/event-stream" }, body: events };
  return { body: path.includes(":stream") ? chunks : chunks[1] };
}

async function open(provider = "google") {
  const gateway = await openGateway(await newWorkspace(), { respond, provider });
  const send = (path: string, body?: object, headers: HeadersInit = { "x-goog-api-key": gateway.key }) =>
    fetch(`${gateway.url}/arms/plain/${path}`, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
  return { ...gateway, send };
}

test("a reply is relayed and billed whether it comes whole, as events or as an array", async () => {
  const { send, sent, settled } = await open();
  const texts = [];
  for (const method of ["generateContent", "streamGenerateContent?alt=sse", "streamGenerateContent"]) {
    const response = await send(`v1beta/models/small:${method}`, { contents, generationConfig: { topK: 1 } });
    texts.push(await response.text());
  }
  expect(texts).toEqual([JSON.stringify(chunks[1]), events, JSON.stringify(chunks)]);
  expect(sent[0].body).toEqual({ contents, generationConfig: { topK: 1, maxOutputTokens: 32_000 } });
  const { experiment, traces } = await settled();
  expect(experiment.arms[0]).toMatchObject({ calls: 3, costUsd: expect.closeTo(3 * CALL_USD, 9) });
  expect(traces.flatMap(({ warnings }) => warnings)).toEqual([]);
});

test("a key in the address opens the gateway, and never reaches the provider", async () => {
  const { send, sent, key, settled } = await open();
  const path = "v1beta/models/small:streamGenerateContent?alt=sse";
  expect((await send(`${path}&key=wrong`, { contents }, {})).status).toBe(401);
  expect(await (await send(`${path}&key=${key}`, { contents }, {})).text()).toBe(events);
  expect(sent).toMatchObject([{ path: path.replace("v1beta", "/v1"), headers: { "x-goog-api-key": PROVIDER_KEY } }]);
  expect(JSON.stringify([sent, await settled()])).not.toContain(key);
});

test("token counts and models are passed on, and are part of no conversation", async () => {
  const { send, sent, settled } = await open();
  await send("v1beta/models/small:countTokens", { contents });
  await send("v1beta/models?pageSize=5");
  await send("v1beta/models/small");
  expect(sent.map(({ path }) => path)).toEqual([
    "/v1/models/small:countTokens",
    "/v1/models?pageSize=5",
    "/v1/models/small",
  ]);
  expect((await settled()).traces).toEqual([]);
});

test.each([
  ["google", { contents, cachedContent: "cachedContents/1" }, /`cachedContent`/],
  ["vllm", { contents }, /does not take Gemini/],
])("what cannot be served at %s is refused by name", async (provider, body, message) => {
  const { send, sent } = await open(provider);
  const response = await send("v1beta/models/small:generateContent", body);
  expect([response.status, (await response.json()).error.message]).toEqual([400, expect.stringMatching(message)]);
  expect(sent).toEqual([]);
});
