import { parts } from "@/lib/engine/importers/dialects/shared";
import { joinAnthropic } from "@/lib/engine/importers/dialects/streams";
import { amount, type Fields, fields, fieldsIn, list } from "@/lib/engine/importers/fields";
import { RECALL_TOOL } from "@/lib/engine/strategies/recall/tool";
import { marked } from "../dialects/dialect";
import { markersIn } from "../markers";
import { acts, CALL, type Part, parsed, RECALL, type RecallApi, Renumbering, type Splicer, shownOf } from "./api";

const { name, description, schema } = RECALL_TOOL;

function toPart(value: Fields): Part {
  if (value.type === "tool_use") return { kind: value.name === name ? RECALL : CALL, value };
  return { kind: `${value.type}`, value, ...(value.type === "text" && { isText: true }) };
}

const stopOf = (reason: unknown, isActing: boolean) => (reason === "tool_use" && !isActing ? "end_turn" : reason);

const PROMPT_COUNTS = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"];

/**
 * The last call's usage, which has the context's true size. Claude Code takes a zero to mean that the count at the
 * stream's start still holds, and would add that in, so such a count borrows one token from the largest.
 */
function usageAfter(first: Fields, last: Fields): Fields {
  const of = (key: string) => amount(last[key]) ?? 0;
  const zeros = PROMPT_COUNTS.filter((key) => first[key] && !of(key));
  const largest = PROMPT_COUNTS.reduce((best, key) => (of(key) > of(best) ? key : best));
  if (of(largest) <= zeros.length) return last;
  return { ...last, ...Object.fromEntries(zeros.map((key) => [key, 1])), [largest]: of(largest) - zeros.length };
}

function splicer(): Splicer {
  const blocks = new Renumbering();
  let first: Fields | undefined;
  let held: Fields[] = [];
  return {
    pass(event) {
      if (event.type === "message_start") {
        held = [event];
        first ??= event;
        return first === event ? [event] : [];
      }
      if (event.type === "message_delta" || event.type === "message_stop") {
        held.push(event);
        return [];
      }
      if (event.index === undefined) return [event];
      const index = blocks.placeOf(event.index, toPart(fields(event.content_block)).kind === RECALL);
      return index === null ? [] : [{ ...event, index }];
    },
    next() {
      blocks.nextReply();
      return [];
    },
    end(isActing) {
      const usage = usageAfter(fields(fields(first?.message).usage), fields(joinAnthropic(held).usage));
      return held.slice(1).map((event) => {
        const delta = fields(event.delta);
        const stop = { ...delta, stop_reason: stopOf(delta.stop_reason, isActing) };
        return event.type === "message_delta" ? { ...event, delta: stop, usage } : event;
      });
    },
    fail: (error) => ({ type: "error", error: { type: "api_error", ...error } }),
  };
}

const unmarked = ({ cache_control: _marker, ...part }: Fields) => part;

export const messages: RecallApi = {
  offer(body) {
    const isOpen = list(body.tools).length > 0 && fields(body.tool_choice).type !== "tool";
    return isOpen ? { ...body, tools: [...list(body.tools), { name, description, input_schema: schema }] } : null;
  },
  partsOf: (reply) => reply.flatMap(({ content }) => parts(content)).map(toPart),
  replyOf(all, like) {
    // The API refuses a text of spaces alone, which a model may write before a call.
    const content = all.map(({ value }) => value).filter(({ type, text }) => type !== "text" || `${text}`.trim());
    return content.length > 0 ? [{ ...like, role: "assistant", content }] : [];
  },
  inputOf: ({ input }) => input,
  answering(following, at, { id }, content) {
    const result = { type: "tool_result", tool_use_id: id, content };
    const [next, ...rest] = following;
    if (next?.role !== "user") return [{ role: "user", content: [result] }, ...following];
    const all = parts(next.content);
    const place = Math.min(at, all.findLastIndex(({ type }) => type === "tool_result") + 1);
    return [{ ...next, content: all.toSpliced(place, 0, result) }, ...rest];
  },
  // The last cache marker moves to the end.
  mend(all) {
    const from = all.findLastIndex(({ content }) => parts(content).some((part) => part.cache_control));
    const [source, last] = [all[from], all.at(-1)];
    if (!source || !last) return all;
    const [old, results] = [parts(source.content), parts(last.content)];
    const moved = results.with(-1, marked(fields(results.at(-1)), markersIn(old).at(-1)));
    return all.with(from, { ...source, content: old.map(unmarked) }).with(-1, { ...last, content: moved });
  },
  replyIn: ({ content }) => [{ role: "assistant", content }],
  join(events) {
    const blocks = fieldsIn(joinAnthropic(events).content);
    const whole = ({ partial_json: _json, input, ...block }: Fields) =>
      input ? { ...block, input: parsed(input) } : block;
    return { content: blocks.map(whole) };
  },
  respond: (response, replies) => ({
    ...response,
    content: shownOf(replies).map(({ value }) => value),
    stop_reason: stopOf(response.stop_reason, acts(replies.flat())),
  }),
  splicer,
};
