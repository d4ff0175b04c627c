import { joinResponses } from "@/lib/engine/importers/dialects/streams";
import { amount, type Fields, fields, fieldsIn, text } from "@/lib/engine/importers/fields";
import { bearer, type Dialect, forces } from "./dialect";
import { withBreakpoints } from "./openai-breakpoints";
import { isOutput, isReply, itemBlocks, readItem, typeOf, writeItem } from "./responses-items";
import { accepted, refusalOf } from "./responses-rules";

/** A reply that ran into its limit is `incomplete`, and still whole and billed. */
const COMPLETE = ["response.completed", "response.incomplete"];
// Some servers name no events. Inside a string, these quotes would be escaped.
const LAST = /"type":\s*"response\.(completed|incomplete|failed)"/;

function fieldOf(item: Fields): string | null {
  if (isOutput(item)) return "output";
  return typeOf(item) === "message" && item.role && item.role !== "assistant" ? "content" : null;
}

/** OpenAI Responses. */
export const responses: Dialect = {
  name: "OpenAI Responses",
  path: "responses",
  calls: /^responses$/,
  sideRoutes: /^POST responses\/input_tokens$/,
  locate: (provider, endpoint) => (provider === "anthropic" || provider === "google" ? null : endpoint),
  keyHeaders: bearer,
  refusal: refusalOf,
  asked: (body) => ({ limit: amount(body.max_output_tokens) }),
  isForced: (body) =>
    forces(body.tool_choice, fields(body.text).format) ||
    fieldsIn(body.input).some(({ type }) => type === "compaction_trigger"),
  limiting: (_body, tokens) => [["max_output_tokens", tokens]],
  isLast: ({ data }) => LAST.test(data),
  isComplete: ({ type }) => COMPLETE.includes(`${type}`),
  replyBlocks(events) {
    // A stream that breaks off has no last event to list its items.
    const done = events.flatMap(({ type, item }) => (type === "response.output_item.done" ? [item] : []));
    const items = fieldsIn(done.length > 0 ? done : (joinResponses(events).output ?? events[0]?.output));
    return items.flatMap(itemBlocks);
  },

  list: "input",
  isReply,
  // A sub-agent of Codex starts with a copy of its parent's history.
  contextOf: ({ client_metadata }) => text(fields(client_metadata).thread_id),
  read: readItem,
  write: writeItem,
  note: (content) => ({
    type: "message",
    role: "user",
    content: [typeof content === "string" ? { type: "input_text", text: content } : content],
  }),
  finish: (laid, { body, model, messages }) =>
    withBreakpoints(accepted(laid, messages), body, model, { textType: "input_text", fieldOf }),
};

/** Its call that compacts a history. It takes no limit, and its output repeats what it keeps. */
export const compaction: Dialect = {
  ...responses,
  name: "OpenAI Responses' compaction",
  path: "responses/compact",
  calls: /^responses\/compact$/,
  isForced: () => true,
  limiting: () => [],
  replyBlocks: ([response]) =>
    fieldsIn(response?.output)
      .flatMap(itemBlocks)
      .filter(({ kind }) => kind === "summary"),
};
