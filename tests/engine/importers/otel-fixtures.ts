export const TRACE_ID = "4bf92f3577b34da6a3ce929d0e0e4736";
export const START_MS = Date.UTC(2026, 2, 1, 9);

const spanId = (number) => number.toString(16).padStart(16, "0");

/** Span `number` starts that many seconds in, unless it says otherwise, and lasts half a second. */
export function span(
  number,
  attributes,
  { parent = 0, start = number, end = start + 0.5, scope = "agent", traceId = TRACE_ID } = {},
) {
  const [startMs, endMs] = [start, end].map((seconds) => START_MS + seconds * 1000);
  return {
    traceId,
    spanId: spanId(number),
    parentId: parent ? spanId(parent) : undefined,
    startMs,
    endMs,
    scope,
    attributes,
  };
}

function anyValue(value) {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  if (typeof value === "string") return { stringValue: value };
  return Number.isInteger(value) ? { intValue: String(value) } : { doubleValue: value };
}

const pairs = (attributes) => Object.entries(attributes).map(([key, value]) => ({ key, value: anyValue(value) }));

export const otlp = (spans, id = (hex) => hex) => ({
  resourceSpans: [
    {
      resource: { attributes: pairs({ "service.name": "shop" }) },
      scopeSpans: spans.map((item) => ({
        scope: { name: item.scope },
        spans: [
          {
            traceId: id(item.traceId),
            spanId: id(item.spanId),
            parentSpanId: item.parentId && id(item.parentId),
            startTimeUnixNano: `${item.startMs}000000`,
            endTimeUnixNano: `${item.endMs}000000`,
            attributes: pairs(item.attributes),
          },
        ],
      })),
    },
  ],
});

const json = JSON.stringify;
const said = (role, ...parts) => ({
  role,
  parts: parts.map((part) => (typeof part === "string" ? { type: "text", content: part } : part)),
});

export const genAiCall = (input, output, [inputTokens, outputTokens], rest = {}) => ({
  "gen_ai.operation.name": "chat",
  "gen_ai.request.model": "gpt-4.1",
  "gen_ai.input.messages": json(input.map((message) => said(...message))),
  "gen_ai.output.messages": json([said("assistant", output)]),
  "gen_ai.usage.input_tokens": inputTokens,
  "gen_ai.usage.output_tokens": outputTokens,
  ...rest,
});

const genAiRead = { type: "tool_call", id: "a", name: "read", arguments: { path: "menu" } };
const genAiOpening = [
  ["system", "be brief"],
  ["user", "fix it"],
];
const genAiResult = ["tool", { type: "tool_call_response", id: "a", response: "café menu" }];

const under = (prefix, values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [`${prefix}.${key}`, value]));
const inferenceRead = {
  role: "assistant",
  ...under("tool_calls.0.tool_call", { id: "a", "function.name": "read", "function.arguments": '{"path":"menu"}' }),
};
const inferenceOpening = [
  { role: "system", content: "be brief" },
  { role: "user", ...under("contents.0.message_content", { type: "text", text: "fix it" }) },
];
export const inferenceCall = (input, output, [prompt, completion]) =>
  Object.assign(
    {
      "openinference.span.kind": "LLM",
      "llm.model_name": "gpt-4.1",
      ...under("llm.token_count", { prompt, completion }),
    },
    under("llm.output_messages.0.message", output),
    ...input.map((message, index) => under(`llm.input_messages.${index}.message`, message)),
  );

const sdkRead = { toolCallId: "a", toolName: "read" };
const sdkOpening = [
  { role: "system", content: "be brief" },
  { role: "user", content: [{ type: "text", text: "fix it" }] },
];
export const sdkCall = (messages, response, [promptTokens, completionTokens]) => ({
  "ai.operationId": "ai.generateText.doGenerate",
  "ai.model.id": "gpt-4.1",
  "ai.prompt.messages": json(messages),
  ...under("ai.response", response),
  ...under("ai.usage", { promptTokens, completionTokens }),
});

const run = (root, first, second) => [
  span(3, second, { parent: 1 }),
  span(1, root, { end: 4 }),
  span(2, first, { parent: 1 }),
];

/** The same two calls in each vocabulary, out of order, under a span that repeats their usage. */
export const RUNS = {
  "otel-genai": run(
    { "gen_ai.operation.name": "invoke_agent", "gen_ai.usage.input_tokens": 230, "gen_ai.usage.output_tokens": 15 },
    genAiCall(genAiOpening, genAiRead, [100, 10]),
    genAiCall([...genAiOpening, ["assistant", genAiRead], genAiResult], "done", [130, 5]),
  ),
  openinference: run(
    { "openinference.span.kind": "AGENT", "llm.token_count.prompt": 230, "llm.token_count.completion": 15 },
    inferenceCall(inferenceOpening, inferenceRead, [100, 10]),
    inferenceCall(
      [...inferenceOpening, inferenceRead, { role: "tool", tool_call_id: "a", content: "café menu" }],
      { role: "assistant", content: "done" },
      [130, 5],
    ),
  ),
  "ai-sdk-telemetry": run(
    { "ai.operationId": "ai.generateText", "ai.usage.promptTokens": 130, "ai.usage.completionTokens": 5 },
    sdkCall(sdkOpening, { toolCalls: json([{ ...sdkRead, input: '{"path":"menu"}' }]) }, [100, 10]),
    sdkCall(
      [
        ...sdkOpening,
        { role: "assistant", content: [{ type: "tool-call", ...sdkRead, input: { path: "menu" } }] },
        { role: "tool", content: [{ type: "tool-result", ...sdkRead, output: { type: "text", value: "café menu" } }] },
      ],
      { text: "done" },
      [130, 5],
    ),
  ),
};

export const OTEL_FIXTURES = Object.fromEntries(
  Object.entries(RUNS).map(([id, spans]) => [id, spans.map((item) => otlp([item]))]),
);
