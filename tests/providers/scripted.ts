import { randomUUID } from "node:crypto";
import type { Answer, Received } from "./server";

// Any reply, in any of the gateway's APIs, streamed or not.

export interface Said {
  thinks?: string;
  says?: string;
  calls?: [name: string, input: object][];
  /** Its uncached and its cached prompt tokens. It writes 20. */
  billed?: [number, number];
  /** A stream waits for it once its text is out. */
  pause?: Promise<unknown>;
}

const PAUSE = Symbol();
const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll("-", "")}`;
const halves = (text: string) => [text.slice(0, 4), text.slice(4)];

function chat({ model, stream_options }, { thinks, says, calls = [], billed: [fresh, cached] }: Said) {
  const head = { id: newId("chatcmpl"), created: 1, model };
  const usage = {
    prompt_tokens: fresh + cached,
    prompt_tokens_details: { cached_tokens: cached },
    completion_tokens: 20,
  };
  const made = calls.map(([name, input]) => ({
    id: newId("call"),
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  const finish_reason = made.length > 0 ? "tool_calls" : "stop";
  const message = { role: "assistant", content: says ?? null, reasoning_content: thinks, tool_calls: made[0] && made };
  const chunk = (delta, finish_reason = null) => ({ ...head, choices: [{ index: 0, delta, finish_reason }] });
  const events = [
    chunk({ role: "assistant", reasoning_content: thinks }),
    ...(says ? halves(says).map((content) => chunk({ content })) : []),
    PAUSE,
    ...made.flatMap((call, index) => [
      chunk({ tool_calls: [{ ...call, index, function: { ...call.function, arguments: "" } }] }),
      ...halves(call.function.arguments).map((piece) =>
        chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
      ),
    ]),
    chunk({}, finish_reason),
    ...(stream_options?.include_usage ? [{ ...head, choices: [], usage }] : []),
    "[DONE]",
  ];
  return {
    whole: { ...head, object: "chat.completion", choices: [{ index: 0, message, finish_reason }], usage },
    events,
  };
}

function messages({ model }, { thinks, says, calls = [], billed: [fresh, cached] }: Said) {
  const usage = { input_tokens: fresh, cache_read_input_tokens: cached, output_tokens: 20 };
  const head = { id: newId("msg"), type: "message", role: "assistant", model };
  const stop_reason = calls.length > 0 ? "tool_use" : "end_turn";
  const content = [
    ...(thinks ? [{ type: "thinking", thinking: thinks, signature: `signed ${thinks}` }] : []),
    ...(says ? [{ type: "text", text: says }] : []),
    ...calls.map(([name, input]) => ({ type: "tool_use", id: newId("toolu"), name, input })),
  ];
  const blocks = content.flatMap((block, index) => {
    const { type, thinking, signature, text, input } = block;
    const [empty, deltas] = {
      thinking: () => [
        { thinking: "", signature: "" },
        [
          { type: "thinking_delta", thinking },
          { type: "signature_delta", signature },
        ],
      ],
      text: () => [{ text: "" }, halves(text).map((text) => ({ type: "text_delta", text }))],
      tool_use: () => [
        { input: {} },
        halves(JSON.stringify(input)).map((partial_json) => ({ type: "input_json_delta", partial_json })),
      ],
    }[type]();
    return [
      { type: "content_block_start", index, content_block: { ...block, ...empty } },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      ...(text ? [PAUSE] : []),
      { type: "content_block_stop", index },
    ];
  });
  const events = [
    {
      type: "message_start",
      message: { ...head, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
    },
    ...blocks,
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 20 } },
    { type: "message_stop" },
  ];
  return { whole: { ...head, content, stop_reason, usage }, events };
}

function responses({ model, tools }, { thinks, says, calls = [], billed: [fresh, cached] }: Said) {
  const usage = { input_tokens: fresh + cached, input_tokens_details: { cached_tokens: cached }, output_tokens: 20 };
  const head = { id: newId("resp"), object: "response", created_at: 1, model, tools };
  const part = { type: "output_text", text: says, annotations: [] };
  const output = [
    ...(thinks ? [{ type: "reasoning", id: newId("rs"), summary: [], encrypted_content: `signed ${thinks}` }] : []),
    ...(says ? [{ type: "message", id: newId("msg"), role: "assistant", content: [part] }] : []),
    ...calls.map(([name, input]) => ({
      type: "function_call",
      id: newId("fc"),
      call_id: newId("call"),
      name,
      arguments: JSON.stringify(input),
    })),
  ];
  const items = output.flatMap((item, output_index) => {
    const at = { output_index, item_id: item.id };
    const empty = item.content ? { content: [] } : item.arguments && { arguments: "" };
    const texts = item.content && [
      { type: "response.content_part.added", ...at, content_index: 0, part: { ...part, text: "" } },
      ...halves(says).map((delta) => ({ type: "response.output_text.delta", ...at, content_index: 0, delta })),
      PAUSE,
    ];
    return [
      { type: "response.output_item.added", output_index, item: { ...item, ...empty } },
      ...(texts ?? []),
      ...(item.arguments ? [{ type: "response.function_call_arguments.delta", ...at, delta: item.arguments }] : []),
      { type: "response.output_item.done", output_index, item },
    ];
  });
  const whole = { ...head, status: "completed", output, usage };
  const created = { type: "response.created", response: { ...head, status: "in_progress", output: [] } };
  return { whole, events: [created, ...items, { type: "response.completed", response: whole }] };
}

function gemini(_body, { thinks, says, calls = [], billed: [fresh, cached] }: Said) {
  const usageMetadata = { promptTokenCount: fresh + cached, cachedContentTokenCount: cached, candidatesTokenCount: 20 };
  const head = { responseId: newId("r"), modelVersion: "small" };
  const chunk = (parts, finishReason?) => ({
    ...head,
    candidates: [{ content: { role: "model", parts }, finishReason }],
    ...(finishReason && { usageMetadata }),
  });
  const made = calls.map(([name, args], index) => ({
    functionCall: { name, args },
    ...(index === 0 && { thoughtSignature: `signed ${thinks}` }),
  }));
  const texts = says ? halves(says).map((text) => chunk([{ text }])) : [];
  const whole = chunk([...(says ? [{ text: says }] : []), ...made], "STOP");
  return { whole, events: [...texts, PAUSE, chunk(made.length > 0 ? made : [{ text: "" }], "STOP")] };
}

export function saying({ path, body }: Received, said: Said): Answer {
  const api = body.contents
    ? gemini
    : path.includes("/messages")
      ? messages
      : path.includes("/responses")
        ? responses
        : chat;
  const { whole, events } = api(body, { billed: [700, 300], ...said });
  async function* stream() {
    for (const event of events) {
      if (event === PAUSE) await said.pause;
      else
        yield `${event.type ? `event: ${event.type}\n` : ""}data: ${event === "[DONE]" ? event : JSON.stringify(event)}\n\n`;
    }
  }
  return body.stream || path.includes("alt=sse")
    ? { headers: { "content-type": "text/event-stream" }, body: stream() }
    : { body: whole };
}
