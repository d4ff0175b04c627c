import { afterAll, expect, test } from "vitest";
import { signatureOf } from "./anthropic-prompt";
import { startProvider } from "./server";
import { block, seal } from "./tokens";

const provider = await startProvider({ reply: () => ({ purpose: "main", text: "Hello." }), window: 500 });
afterAll(provider.close);

const KEYS = { "x-api-key": "key", authorization: "Bearer key", "x-goog-api-key": "key" };
const LONG = "word ".repeat(600);

type Sent = [path: string, body: object];

async function post([path, body]: Sent, headers: Record<string, string> = KEYS) {
  const response = await fetch(provider.url + path, { method: "POST", headers, body: JSON.stringify(body) });
  return { ...(await response.json()), status: response.status };
}

const user = (content: unknown = "Hi") => ({ role: "user", content });
const assistant = (...content: object[]) => ({ role: "assistant", content });

const claude = (messages: object[], model = "claude-opus-5-6"): Sent => [
  "/v1/messages",
  { model, max_tokens: 9, messages },
];
const use = { type: "tool_use", id: "a", name: "ls", input: {} };
const result = { type: "tool_result", tool_use_id: "a", content: "ok" };
const thinking = { type: "thinking", thinking: "Hm.", signature: signatureOf(7, "Hm.", [block("user", "Hi")]) };
const system = { role: "system", content: "Be brief." };
const marked = (...ttls: string[]) =>
  user(ttls.map((ttl) => ({ type: "text", text: "Hi", cache_control: { type: "ephemeral", ttl } })));

const chat = (...messages: object[]): Sent => ["/v1/chat/completions", { model: "gpt-5.4", messages }];
const chatCall = { role: "assistant", tool_calls: [{ id: "a", function: { name: "ls", arguments: "{}" } }] };
const chatResult = { role: "tool", tool_call_id: "a", content: "ok" };

const responses = (...input: object[]): Sent => ["/v1/responses", { model: "gpt-6.3-astra", input }];
const reasoning = { type: "reasoning", id: "rs_1", encrypted_content: seal(7, "reasoning") };
const call = { type: "function_call", call_id: "a", name: "ls", arguments: "{}" };
const output = { type: "function_call_output", call_id: "a", output: "ok" };

const gemini = (...contents: object[]): Sent => ["/v1beta/models/gemini-3.5-flash:generateContent", { contents }];
const asks = (text = "Hi") => ({ role: "user", parts: [{ text }] });
const calls = (thoughtSignature?: string) => ({
  role: "model",
  parts: [{ functionCall: { name: "ls" }, thoughtSignature }],
});
const responds = { role: "user", parts: [{ functionResponse: { name: "ls" } }] };
const signed = calls(seal(7, "thought"));

test.each<[string, Sent]>([
  ["Anthropic's tool loop", claude([user(), assistant(thinking, use), user([result]), system])],
  [
    "thinking after an edit, on an older Claude",
    claude([user("Edited"), assistant(thinking, use), user([result])], "claude-opus-5"),
  ],
  ["four breakpoints, the long ones first", claude([marked("1h", "1h", "5m", "5m")])],
  ["Chat's tool loop", chat(user(), chatCall, chatResult)],
  ["Responses' tool loop", responses(user(), reasoning, call, output)],
  ["Gemini's tool loop", gemini(asks(), signed, responds)],
  ["Gemini's unsigned call in an earlier turn", gemini(asks(), calls(), responds, asks())],
])("bills %s", async (_, sent) => {
  const billed = provider.ledger.length;
  expect(await post(sent)).toMatchObject({ status: 200 });
  expect(provider.ledger).toHaveLength(billed + 1);
});

test.each<[string, Sent]>([
  ["unexpected `tool_use_id`", claude([user([result])])],
  ["without `tool_result` blocks", claude([user(), assistant(use), user()])],
  ["immediately after", claude([user(), assistant(use), user([{ type: "text", text: "First" }, result])])],
  ["not supported on this model", claude([user(), system], "claude-sonnet-4-6")],
  ["must follow a 'user' message", claude([system, user()])],
  ["non-empty content", claude([user([])])],
  ["text content blocks must be non-empty", claude([user("")])],
  ["maximum of 4 blocks", claude([marked("5m", "5m", "5m", "5m", "5m")])],
  ["must not come after", claude([marked("5m", "1h")])],
  ["Invalid `signature`", claude([user(), assistant({ ...thinking, thinking: "Edited." }, use), user([result])])],
  ["bound to a different conversation", claude([user("Edited"), assistant(thinking, use), user([result])])],
  ["prompt is too long", claude([user(LONG)])],
  ["messages[0].role", claude([chatResult])],
  ["must be a response to", chat(user(), chatResult)],
  ["did not have response messages: a", chat(user(), chatCall, user())],
  ["exceeds the context window", chat(user(LONG))],
  ["No tool call found", responses(user(), output)],
  ["No tool output found", responses(user(), call)],
  ["without its required following item", responses(user(), reasoning, user())],
  ["could not be verified", responses(user(), { ...reasoning, encrypted_content: "edited" }, call, output)],
  ["without its required 'reasoning' item", responses(user(), { ...call, id: `fc_${"a".repeat(24)}` }, output)],
  ["cannot be consecutive", responses(user(), { type: "configuration_update" }, { type: "configuration_update" })],
  ["Invalid value: 'text'", responses(user(), call, { ...output, output: [{ type: "text", text: "ok" }] })],
  ["must be the final input item", responses({ type: "compaction_trigger" }, user())],
  ["function response turn comes immediately after", gemini(asks(), responds)],
  ["function call turn comes immediately after", gemini(signed, responds)],
  ["number of function response parts", gemini(asks(), signed, asks())],
  ["missing a thought_signature", gemini(asks(), calls(), responds)],
  ["Corrupted thought signature", gemini(asks(), calls("edited"), responds)],
  ["exceeds the maximum number of tokens", gemini(asks(LONG))],
])("refuses, and does not bill: %s", async (message, sent) => {
  const billed = provider.ledger.length;
  expect(await post(sent)).toMatchObject({ status: 400, error: { message: expect.stringContaining(message) } });
  expect(provider.ledger).toHaveLength(billed);
});

test("on request, drops thinking that follows an edit, and does not bill it", async () => {
  async function inputAfter(first: string) {
    const [path, body] = claude([user(first), assistant(thinking, use), user([result])]);
    const dropping = { type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } };
    return (await post([path, { ...body, thinking: dropping }])).usage.input_tokens;
  }
  expect((await inputAfter("Hi")) - (await inputAfter("Hello"))).toBe(7);
});

test("refuses a request without a key in each provider's own shape", async () => {
  expect(await post(claude([user()]), {})).toMatchObject({
    status: 401,
    type: "error",
    error: { type: "authentication_error" },
  });
  expect(await post(chat(user()), {})).toMatchObject({ status: 401, error: { type: "invalid_request_error" } });
  expect(await post(gemini(asks()), {})).toMatchObject({
    status: 403,
    error: { code: 403, status: "PERMISSION_DENIED" },
  });
});
