const ask = { role: "user", content: "fix it" };
const chatCall = { role: "assistant", tool_calls: [{ id: "a", function: { name: "read", arguments: '{"n":1}' } }] };
const chatResult = { role: "tool", tool_call_id: "a", content: "café menu" };
const done = { role: "assistant", content: "done" };

const human = { type: "human", content: "fix it" };
const aiCall = { type: "ai", content: "", tool_calls: [{ id: "a", name: "read", args: { n: 1 } }] };
const toolMessage = { type: "tool", tool_call_id: "a", content: "café menu" };
const aiDone = { type: "ai", content: "done" };

export const generation = (id, second, more) => ({
  id,
  traceId: "t",
  type: "GENERATION",
  model: "gpt-4.1",
  startTime: `2026-03-01T09:00:0${second}Z`,
  input: [ask],
  output: done,
  usageDetails: { input: 10, output: 2 },
  ...more,
});

export const run = (id, second, messages, message) => ({
  id,
  trace_id: "t",
  dotted_order: id,
  run_type: "llm",
  start_time: `2026-03-01T09:00:0${second}`,
  inputs: { messages: [messages] },
  outputs: { generations: [[{ message }]] },
});

/** The same two calls in each format. */
export const API_FIXTURES = {
  "openai-responses": [
    {
      model: "gpt-4.1",
      input: [
        ask,
        { type: "function_call", call_id: "a", name: "read", arguments: '{"n":1}' },
        { type: "function_call_output", call_id: "a", output: "café menu" },
        done,
      ],
    },
  ],
  "anthropic-messages": [
    {
      messages: [
        ask,
        { role: "assistant", content: [{ type: "tool_use", id: "a", name: "read", input: { n: 1 } }] },
        { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "café menu" }] },
        done,
      ],
    },
  ],
  "gemini-contents": [
    {
      contents: [
        { role: "user", parts: [{ text: "fix it" }] },
        { role: "model", parts: [{ functionCall: { name: "read", args: { n: 1 } } }] },
        { role: "user", parts: [{ functionResponse: { name: "read", response: "café menu" } }] },
        { role: "model", parts: [{ text: "done" }] },
      ],
    },
  ],
  "ai-sdk-messages": [
    {
      messages: [
        { id: "1", role: "user", parts: [{ type: "text", text: "fix it" }] },
        {
          id: "2",
          role: "assistant",
          parts: [
            { type: "step-start" },
            { type: "tool-read", toolCallId: "a", state: "output-available", input: { n: 1 }, output: "café menu" },
            { type: "step-start" },
            { type: "text", text: "done" },
          ],
        },
      ],
    },
  ],
  "langchain-messages": [{ values: { messages: [human, aiCall, toolMessage, aiDone] } }],
  langfuse: [
    {
      id: "t",
      observations: [
        generation("2", 2, { input: [ask, chatCall, chatResult] }),
        generation("1", 1, { output: chatCall }),
      ],
    },
  ],
  langsmith: [run("1", 1, [human], aiCall), run("2", 2, [human, aiCall, toolMessage], aiDone)],
};
