import { FieldError } from "../error";
import { type Fields, fields, list, text } from "../fields";

/** The JSON events of a server-sent stream. */
export function streamEvents(stream: string): Fields[] {
  return Array.from(stream.matchAll(/^data: ?(\{.*)$/gm), ([, data = ""]) => {
    try {
      return fields(JSON.parse(data));
    } catch {
      throw new FieldError("the streamed response holds an event that is not valid JSON");
    }
  });
}

type Piece = Record<string, unknown>;

function pieceAt(pieces: Map<unknown, Piece>, index: unknown): Piece {
  const piece = pieces.get(index) ?? {};
  pieces.set(index, piece);
  return piece;
}

function extend(piece: Piece, delta: Fields, keys: readonly string[]): void {
  for (const key of keys) if (typeof delta[key] === "string") piece[key] = `${piece[key] ?? ""}${delta[key]}`;
}

// Each function below gives the response that the API would have sent whole. Streamed usage is a running total.

export function joinAnthropic(events: Fields[]): Fields {
  const message = fields(events.find((event) => event.type === "message_start")?.message);
  const blocks = new Map<unknown, Piece>();
  const usage = new Map(Object.entries(fields(message.usage)));
  for (const event of events) {
    if (event.type === "content_block_start") blocks.set(event.index, { ...fields(event.content_block) });
    if (event.type === "content_block_delta")
      extend(pieceAt(blocks, event.index), fields(event.delta), ["text", "thinking", "signature", "partial_json"]);
    for (const [key, value] of Object.entries(fields(event.usage))) if (value !== null) usage.set(key, value);
  }
  const content = [...blocks.values()].map((block) => ({ ...block, input: block.partial_json || block.input }));
  return { ...message, content, usage: Object.fromEntries(usage) };
}

export function joinChat(events: Fields[]): Fields {
  const message: Piece = {};
  const calls = new Map<unknown, Piece>();
  for (const event of events) {
    const delta = fields(fields(list(event.choices)[0]).delta);
    extend(message, delta, ["content", "refusal", "reasoning", "reasoning_content"]);
    for (const call of list(delta.tool_calls).map(fields)) {
      const piece = pieceAt(calls, call.index);
      piece.id ??= call.id;
      extend(piece, fields(call.function), ["name", "arguments"]);
    }
  }
  message.tool_calls = [...calls.values()].map((call) => ({ id: call.id, function: call }));
  return { ...events.at(-1), usage: events.findLast((event) => event.usage)?.usage, choices: [{ message }] };
}

export function joinResponses(events: Fields[]): Fields {
  return fields(events.findLast((event) => event.response)?.response);
}

export function geminiParts(response: Fields): readonly unknown[] {
  return list(fields(fields(list(response.candidates)[0]).content).parts);
}

export function joinGemini(events: Fields[]): Fields {
  const parts: Piece[] = [];
  for (const part of events.flatMap(geminiParts).map(fields)) {
    const last = parts.at(-1);
    if (last && text(last.text) && text(part.text) && !last.thought === !part.thought) extend(last, part, ["text"]);
    else parts.push({ ...part });
  }
  return { ...events.findLast((event) => event.usageMetadata), candidates: [{ content: { parts } }] };
}
