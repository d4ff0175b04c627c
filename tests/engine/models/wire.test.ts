import { expect, test } from "vitest";
import { anthropicAnswer, chatAnswer, chatToolCall, geminiAnswer, responsesAnswer } from "../../providers/answers";
import { connect, following, KEY, OPENING, SCHEMA } from "./connect";

const CACHED = { cache_control: { type: "ephemeral" } };
const LOOK = chatToolCall("look", '{"shelf":7}');

async function toolLoop(...args: Parameters<typeof connect>) {
  const { client, requests } = await connect(...args);
  const reply = await client.call(OPENING);
  await client.call(following(reply));
  return { reply, first: requests[0], second: requests[1].body };
}

test("Anthropic gets breakpoints where asked and its thinking back unchanged", async () => {
  const content = [
    { type: "thinking", thinking: "", signature: "sig" },
    { type: "redacted_thinking", data: "opaque" },
    { type: "tool_use", id: "toolu_1", name: "look", input: { shelf: 7 } },
  ];
  const usage = {
    input_tokens: 10,
    cache_read_input_tokens: 2_000,
    cache_creation_input_tokens: 300,
    cache_creation: { ephemeral_5m_input_tokens: 200, ephemeral_1h_input_tokens: 100 },
    output_tokens: 50,
  };
  const { reply, first, second } = await toolLoop("anthropic", "claude-sonnet-5", [anthropicAnswer(content, usage)]);

  expect(first).toMatchObject({ path: "/v1/messages", headers: { "x-api-key": KEY } });
  expect(first.body).toMatchObject({
    max_tokens: 8_000,
    system: [{ text: "Keep stock.", ...CACHED }],
    messages: [{ content: [{ text: "What is on shelf 7?", ...CACHED }] }],
    tools: [{ name: "look", input_schema: SCHEMA }],
  });
  expect(second.messages).toEqual([
    { role: "user", content: [{ type: "text", text: "What is on shelf 7?" }] },
    { role: "assistant", content },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "toolu_1", content: "bolts", ...CACHED }] },
  ]);
  expect(reply).toMatchObject({
    model: "served-model",
    reasoningSealed: true,
    usage: { uncached: 10, cacheRead: 2_000, cacheWrite: 200, cacheWriteLong: 100, output: 50, reasoning: null },
  });
});

test("OpenAI stores nothing and gets its reasoning back encrypted", async () => {
  const output = [
    { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "opaque" },
    { type: "function_call", id: "fc_1", call_id: "call_1", name: "look", arguments: '{"shelf":7}' },
  ];
  const usage = {
    input_tokens: 2_310,
    input_tokens_details: { cached_tokens: 2_000, cache_write_tokens: 300 },
    output_tokens: 50,
    output_tokens_details: { reasoning_tokens: 30 },
  };
  const { reply, first, second } = await toolLoop("openai", "gpt-5.6", [responsesAnswer(output, usage)]);

  expect(first).toMatchObject({ path: "/v1/responses", headers: { authorization: `Bearer ${KEY}` } });
  expect(first.body).toMatchObject({
    store: false,
    include: ["reasoning.encrypted_content"],
    max_output_tokens: 8_000,
    tools: [{ type: "function", name: "look", parameters: SCHEMA }],
  });
  expect(second.input.slice(2)).toMatchObject([
    { type: "reasoning", encrypted_content: "opaque" },
    { type: "function_call", call_id: "call_1", name: "look", arguments: '{"shelf":7}' },
    { type: "function_call_output", call_id: "call_1", output: "bolts" },
  ]);
  expect(reply).toMatchObject({
    reasoningSealed: true,
    usage: { uncached: 10, cacheRead: 2_000, cacheWrite: 300, output: 50, reasoning: 30 },
  });
});

test("Google gets its thought signature back, and its thoughts count as output", async () => {
  const call = { functionCall: { name: "look", args: { shelf: 7 } }, thoughtSignature: "sig" };
  const usage = {
    promptTokenCount: 2_010,
    cachedContentTokenCount: 2_000,
    candidatesTokenCount: 20,
    thoughtsTokenCount: 30,
  };
  const { reply, first, second } = await toolLoop("google", "gemini-3.5-flash", [geminiAnswer([call], usage)]);

  expect(first).toMatchObject({
    path: "/v1/models/gemini-3.5-flash:generateContent",
    headers: { "x-goog-api-key": KEY },
  });
  expect(first.body).toMatchObject({
    systemInstruction: { parts: [{ text: "Keep stock." }] },
    generationConfig: { maxOutputTokens: 8_000 },
    tools: [{ functionDeclarations: [{ name: "look" }] }],
  });
  expect(second.contents.slice(1)).toMatchObject([
    { role: "model", parts: [call] },
    { parts: [{ functionResponse: { name: "look" } }] },
  ]);
  expect(reply).toMatchObject({
    model: "served-model",
    reasoningSealed: true,
    usage: { uncached: 10, cacheRead: 2_000, cacheWrite: null, output: 50, reasoning: 30 },
  });
});

test("Claude through OpenRouter gets breakpoints on content parts and its signed reasoning back", async () => {
  const reasoning_details = [{ type: "reasoning.text", text: "Look first.", signature: "sig" }];
  const answer = chatAnswer(
    { reasoning: "Look first.", reasoning_details, tool_calls: [LOOK] },
    {
      prompt_tokens: 2_310,
      prompt_tokens_details: { cached_tokens: 2_000, cache_write_tokens: 300 },
      completion_tokens: 50,
    },
  );
  const { reply, first, second } = await toolLoop("openrouter", "anthropic/claude-sonnet-5", [answer]);

  expect(first.body.messages).toEqual([
    { role: "system", content: [{ type: "text", text: "Keep stock.", ...CACHED }] },
    { role: "user", content: [{ type: "text", text: "What is on shelf 7?", ...CACHED }] },
  ]);
  expect(second.messages.slice(2)).toEqual([
    { role: "assistant", content: null, reasoning: "Look first.", reasoning_details, tool_calls: [LOOK] },
    { role: "tool", tool_call_id: "call_1", content: [{ type: "text", text: "bolts", ...CACHED }] },
  ]);
  expect(reply).toMatchObject({ reasoningSealed: true, usage: { uncached: 10, cacheRead: 2_000, cacheWrite: 300 } });
});

test("an open model through OpenRouter gets no breakpoints, and its reasoning stays plain", async () => {
  const reasoning_details = [{ type: "reasoning.text", text: "Look first." }];
  const answer = chatAnswer({ reasoning: "Look first.", reasoning_details, tool_calls: [LOOK] });
  const { reply, second } = await toolLoop("openrouter", "qwen/qwen3", [answer]);
  expect(JSON.stringify(second)).not.toMatch(/cache_control|reasoning_details/);
  expect(second.messages[2].reasoning).toBe("Look first.");
  expect(reply.reasoningSealed).toBe(false);
});

test.each([
  ["deepseek", { reasoning_content: "Look first." }],
  ["llama-cpp", { reasoning_content: "Look first." }],
  ["openai-compatible", { reasoning_content: "Look first." }],
  ["ollama", { reasoning: "Look first." }],
  ["vllm", { reasoning: "Look first.", reasoning_content: "Look first." }],
] as const)("%s gets its plain reasoning back as %o", async (provider, reasoning) => {
  const { reply, first, second } = await toolLoop(provider, "m", [chatAnswer({ ...reasoning, tool_calls: [LOOK] })]);
  expect(first).toMatchObject({ path: "/v1/chat/completions", headers: { authorization: `Bearer ${KEY}` } });
  expect(first.body).toMatchObject({ max_tokens: 8_000, tools: [{ function: { name: "look", parameters: SCHEMA } }] });
  expect(second.messages[2]).toEqual({ role: "assistant", content: null, ...reasoning, tool_calls: [LOOK] });
  expect(reply.reasoningSealed).toBe(false);
  expect(reply.parts).toEqual([
    { type: "reasoning", text: "Look first." },
    { type: "tool-call", toolCallId: "call_1", toolName: "look", input: { shelf: 7 } },
  ]);
});

test("DeepSeek gets an empty field for a reply without reasoning, and its cache hits are read", async () => {
  const usage = {
    prompt_tokens: 650,
    prompt_cache_hit_tokens: 640,
    prompt_cache_miss_tokens: 10,
    completion_tokens: 5,
  };
  const { reply, second } = await toolLoop("deepseek", "deepseek-v4", [chatAnswer({ tool_calls: [LOOK] }, usage)]);
  expect(second.messages[2].reasoning_content).toBe("");
  expect(reply.usage).toMatchObject({ uncached: 10, cacheRead: 640 });
});

test.each([
  [undefined, null],
  [{ prompt_tokens: 0, completion_tokens: 0 }, null],
  [{ prompt_tokens: 5, completion_tokens: 1, prompt_tokens_details: { cached_tokens: 9 } }, null],
  [
    { prompt_tokens: 5, completion_tokens: 1 },
    { uncached: 5, cacheRead: null, cacheWrite: null, cacheWriteLong: 0, output: 1, reasoning: null },
  ],
])("what the usage %o does not tell is unknown", async (usage, expected) => {
  const { client } = await connect("ollama", "m", [chatAnswer({ content: "OK" }, usage)]);
  expect((await client.call(OPENING)).usage).toEqual(expected);
});

test("broken arguments come back as the text that the model wrote, and can be sent again", async () => {
  const answer = chatAnswer({ tool_calls: [chatToolCall("look", '{"shelf": 7')] });
  const { reply, second } = await toolLoop("llama-cpp", "m", [answer]);
  expect(reply.parts).toMatchObject([{ type: "tool-call", input: '{"shelf": 7' }]);
  expect(JSON.parse(second.messages[2].tool_calls[0].function.arguments)).toBe('{"shelf": 7');
});
