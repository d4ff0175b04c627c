import { expect, test } from "vitest";
import { recallIdOf } from "@/lib/engine/strategies/recall/tool";
import { chat } from "@/lib/gateway/dialects/chat";
import { messages } from "@/lib/gateway/dialects/messages";
import { readHistory } from "@/lib/gateway/history";
import { anchorsOf, roundOf } from "@/lib/gateway/recall/hidden";
import { recallApiOf } from "@/lib/gateway/recall/registry";
import { restore } from "@/lib/gateway/recall/restore";
import { splice } from "@/lib/gateway/recall/splice";

const [NAME, TEXT] = ["turnweigh_recall", "The first file."];
const input = { id: recallIdOf(TEXT) };
const tools = [{ name: "read" }];
const thinking = (signature) => ({ type: "thinking", thinking: "", signature });
const said = (text) => ({ type: "text", text });
const use = (id, name = "read", input = {}) => ({ type: "tool_use", id, name, input });
const result = (id, content) => ({ type: "tool_result", tool_use_id: id, content });
const user = (...content) => ({ role: "user", content });
const assistant = (...content) => ({ role: "assistant", content });

const OPENING = [user(said("Read.")), assistant(use("a")), user(result("a", TEXT))];
const NEXT = "toolu_01QwErTy7UiOp9AsDf3GhJk";
const REPLIES = [
  assistant(thinking("one"), said("Looking. "), use("r", NAME, input)),
  assistant(thinking("two"), said("Found."), use(NEXT)),
];

/** The request for a history whose second reply was spliced from `replies`, and first sent back as `given`. */
function restored(dialect, replies, given, later = given) {
  const api = recallApiOf(dialect);
  const read = (messages) => readHistory(dialect, { tools, messages }, "small");
  const rounds = replies.map((reply) => roundOf(api.partsOf([reply])));
  const history = read(later);
  const earlier = new Map([[anchorsOf(read(given)).get(2), rounds]]);
  return { history, ...restore(history, api.offer(history.body), api, { earlier, now: [] }) };
}

const GIVEN = [...OPENING, assistant(thinking("one"), said("Looking. "), thinking("two"), said("Found."), use(NEXT))];
const AS_ASKED = [...OPENING, REPLIES[0], user(result("r", TEXT)), REPLIES[1]];

test("a reply is parted again though the client has grouped its reasoning and joined its texts", () => {
  const regrouped = assistant(thinking("one"), thinking("two"), said("Looking. Found."), use(NEXT));
  expect(restored(messages, REPLIES, GIVEN, [...OPENING, regrouped]).messages).toEqual(AS_ASKED);
});

test("a recall stays though the agent drops reasoning and rewords a call, and says so once its source is gone", () => {
  const reworded = use(NEXT, "read", { limit: 10 });
  const later = [user(said("A summary.")), assistant(said("Looking. "), said("Found."), reworded)];
  expect(restored(messages, REPLIES, GIVEN, later).messages.slice(1)).toEqual([
    assistant(said("Looking. "), use("r", NAME, input)),
    user(result("r", expect.stringMatching(/^No result/))),
    assistant(said("Found."), reworded),
  ]);
});

test("the pause after a recall is still found by the hash of the agent's own history", () => {
  const { history, pieces } = restored(messages, REPLIES, GIVEN, [...GIVEN, user(result(NEXT, "Next."))]);
  expect(pieces).toHaveLength(history.pieces.length + 2);
  expect(pieces.at(-1).head).toBe(history.pieces.at(-1).head);
});

test("an answer that recurs, or a call numbered by its server, gets no other reply's recall", () => {
  const call = (id, name, input) => ({ id, type: "function", function: { name, arguments: JSON.stringify(input) } });
  const reading = { role: "assistant", tool_calls: [call("functions.read_file:0", "read", {})] };
  const answer = { role: "tool", tool_call_id: "functions.read_file:0", content: TEXT };
  const asking = { role: "assistant", tool_calls: [call("r", NAME, input)] };
  const request = { role: "user", content: "Read." };
  for (const again of [
    [reading, answer],
    [{ role: "assistant", content: "Done." }, request],
    [{ role: "assistant", content: "Done. ".repeat(20) }, request],
  ]) {
    const given = [request, reading, answer, ...again];
    const sent = restored(chat, [asking, again[0]], given, [...given, ...again]).messages;
    expect(sent.flatMap(({ tool_call_id }, at) => (tool_call_id === "r" ? at : []))).toEqual([4]);
  }
});

/** A stream in pieces of seven bytes. */
function streamOf(text: string) {
  const bytes = Buffer.from(text);
  const pieces = Array.from({ length: Math.ceil(bytes.length / 7) }, (_, at) => bytes.subarray(7 * at, 7 * at + 7));
  return new Response(ReadableStream.from(pieces), { headers: { "content-type": "text/event-stream" } });
}

const lines = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join("");

async function spliced(dialect, first: string, second?: string) {
  const asking = { dialect, api: recallApiOf(dialect), again: async () => streamOf(second), keep: async () => {} };
  return (await splice(streamOf(first), asking)).text();
}

test("a stream without a recall keeps its bytes, though its text names the tool", async () => {
  const delta = { content: `Süß: {"name": "${NAME}"}` };
  const stream = `: busy\n\n${lines({ choices: [{ delta, finish_reason: "stop" }] })}data: {oops\n\ndata: [DONE]`;
  expect(await spliced(chat, stream)).toBe(stream);
});

test("a count that fell to zero does not leave Claude Code adding the first call's to the second's", async () => {
  const reply = (content_block, usage) =>
    lines(
      { type: "message_start", message: { usage } },
      { type: "content_block_start", index: 0, content_block },
      { type: "message_delta", delta: {}, usage: { output_tokens: 9 } },
      { type: "message_stop" },
    );
  const stream = await spliced(
    messages,
    reply(use("r", NAME), { input_tokens: 3, cache_read_input_tokens: 90_000, cache_creation_input_tokens: 0 }),
    reply(said("Done."), { input_tokens: 3, cache_read_input_tokens: 0, cache_creation_input_tokens: 95_000 }),
  );
  const { usage } = JSON.parse(/^data: (.*message_delta.*)/m.exec(stream)[1]);
  expect(usage).toEqual({
    input_tokens: 3,
    cache_read_input_tokens: 1,
    cache_creation_input_tokens: 94_999,
    output_tokens: 9,
  });
});

test("a stream that stops in the middle of a recall is not followed up, and shows nothing of it", async () => {
  const tool_calls = [{ index: 0, id: "r", function: { name: NAME, arguments: '{"i' } }];
  const stream = await spliced(chat, lines({ id: "1", choices: [{ delta: { content: "So", tool_calls } }] }));
  expect(stream).toBe('data: {"id":"1","choices":[{"delta":{"content":"So"},"finish_reason":null}]}\n\n');
});
