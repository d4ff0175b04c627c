import { randomUUID } from "node:crypto";
import type { Answer, Received } from "./server";

// A model that calls the tool `read` at every request, in either API, streamed or not.

export const BILLED = { uncached: 700, cacheRead: 300, output: 20 };

interface Turn {
  /** Answers with this text, and calls no tool. */
  says?: string;
  callId?: string;
  /** A stream waits for it after its first event. */
  pause?: Promise<unknown>;
}

const data = (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;

function stream(events: string[], pause?: Promise<unknown>): Answer {
  async function* body() {
    yield events[0];
    await pause;
    // Networks cut a stream anywhere.
    yield* events.slice(1).flatMap((event) => [event.slice(0, 9), event.slice(9, -1), event.slice(-1)]);
  }
  return { headers: { "content-type": "text/event-stream" }, body: body() };
}

function chatTurn({ model, stream: streams, stream_options }, { says, callId, pause }: Turn): Answer {
  const head = { id: `chatcmpl-${randomUUID()}`, created: 1, model };
  const call = { id: callId, type: "function", function: { name: "read", arguments: '{"path": "a.txt"}' } };
  const finish_reason = says ? "stop" : "tool_calls";
  const usage = {
    prompt_tokens: BILLED.uncached + BILLED.cacheRead,
    prompt_tokens_details: { cached_tokens: BILLED.cacheRead },
    completion_tokens: BILLED.output,
  };
  if (!streams) {
    const message = { role: "assistant", content: says ?? null, ...(!says && { tool_calls: [call] }) };
    return { body: { ...head, object: "chat.completion", choices: [{ index: 0, message, finish_reason }], usage } };
  }
  const chunk = (delta, finish_reason = null) => data({ ...head, choices: [{ index: 0, delta, finish_reason }] });
  const deltas = says
    ? [{ content: says }]
    : [
        { tool_calls: [{ ...call, index: 0, function: { name: "read", arguments: '{"path": ' } }] },
        { tool_calls: [{ index: 0, function: { arguments: '"a.txt"}' } }] },
      ];
  const ending = stream_options?.include_usage ? [data({ ...head, choices: [], usage })] : [];
  const events = [{ role: "assistant" }, ...deltas].map((delta) => chunk(delta));
  return stream([...events, chunk({}, finish_reason), ...ending, "data: [DONE]\n\n"], pause);
}

function messagesTurn({ model, stream: streams }, { says, callId, pause }: Turn): Answer {
  const usage = { input_tokens: BILLED.uncached, cache_read_input_tokens: BILLED.cacheRead, output_tokens: 1 };
  const head = { id: `msg_${randomUUID()}`, type: "message", role: "assistant", model };
  const stop_reason = says ? "end_turn" : "tool_use";
  const thinking = { type: "thinking", thinking: "Read on.", signature: `signed-${callId}` };
  const call = { type: "tool_use", id: callId, name: "read", input: { path: "a.txt" } };
  if (!streams) {
    const content = says ? [{ type: "text", text: says }] : [thinking, call];
    return { body: { ...head, content, stop_reason, usage: { ...usage, output_tokens: BILLED.output } } };
  }
  const block = (index, content_block, ...deltas) => [
    { type: "content_block_start", index, content_block },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  const blocks = says
    ? block(0, { type: "text", text: "" }, { type: "text_delta", text: says })
    : [
        ...block(
          0,
          { type: "thinking", thinking: "", signature: "" },
          { type: "thinking_delta", thinking: thinking.thinking },
          { type: "signature_delta", signature: thinking.signature },
        ),
        ...block(1, { ...call, input: {} }, { type: "input_json_delta", partial_json: '{"path": "a.txt"}' }),
      ];
  const events = [
    { type: "message_start", message: { ...head, content: [], stop_reason: null, usage } },
    ...blocks,
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: BILLED.output } },
    { type: "message_stop" },
  ];
  return stream(events.map(data), pause);
}

export function toolTurn({ path, body }: Received, turn: Turn = {}): Answer {
  const callId = turn.callId ?? `call_${randomUUID()}`;
  return (path.includes("/messages") ? messagesTurn : chatTurn)(body, { ...turn, callId });
}
