import { parts } from "@/lib/engine/importers/dialects/shared";
import { joinChat } from "@/lib/engine/importers/dialects/streams";
import { amount, type Fields, fields, fieldsIn, isFields, list, text } from "@/lib/engine/importers/fields";
import { RECALL_TOOL } from "@/lib/engine/strategies/recall/tool";
import {
  acts,
  BREAK,
  CALL,
  type Part,
  parsed,
  RECALL,
  type RecallApi,
  Renumbering,
  type Splicer,
  shownOf,
} from "./api";

const { name, description, schema } = RECALL_TOOL;
const THOUGHTS = ["reasoning", "reasoning_content"];
/** OpenRouter's and LiteLLM's lists of signed reasoning. */
const SIGNED = ["reasoning_details", "thinking_blocks"];

const isRecallCall = (call: Fields) => fields(call.function).name === name;
const choiceIn = (response: Fields) => fields(list(response.choices)[0]);
const stopOf = (reason: unknown, isActing: boolean) => (reason === "tool_calls" && !isActing ? "stop" : reason);

function partsIn(message: Fields): Part[] {
  const thought = (kind: string): Part => ({ kind, value: { text: message[kind] }, isText: true });
  const signed = (kind: string) =>
    fieldsIn(message[kind]).map(
      (value): Part => ({ kind, value, ...(!value.signature && !value.data && { isStart: true }) }),
    );
  return [
    ...THOUGHTS.filter((kind) => text(message[kind])).map(thought),
    ...SIGNED.flatMap(signed),
    ...parts(message.content || null).map(
      (value): Part => ({ kind: "content", value, ...(typeof value.text === "string" && { isText: true }) }),
    ),
    ...fieldsIn(message.tool_calls).map((value) => ({ kind: isRecallCall(value) ? RECALL : CALL, value })),
  ];
}

function messageOf(all: Part[], like: Fields = {}): Fields {
  const of = (...kinds: string[]) => all.flatMap(({ kind, value }) => (kinds.includes(kind) ? [value] : []));
  const joined = (kind: string, between: string) =>
    of(kind)
      .map(({ text }) => text)
      .join(between);
  const listed = (values: Fields[]) => (values.length > 0 ? values : undefined);
  const isPlain = of("content").every(({ text, cache_control }) => text !== undefined && !cache_control);
  const calls = listed(of(CALL, RECALL));
  // DeepSeek refuses a reply that lacks the field, so an empty one stays.
  const thought = (kind: string) => joined(kind, "") || (typeof like[kind] === "string" ? "" : undefined);
  return {
    ...like,
    role: "assistant",
    content: isPlain ? joined("content", BREAK) || (calls ? null : "") : of("content"),
    ...Object.fromEntries(THOUGHTS.map((kind) => [kind, thought(kind)])),
    ...Object.fromEntries(SIGNED.map((kind) => [kind, listed(of(kind))])),
    tool_calls: calls,
  };
}

/** Signed reasoning streams as pieces of text, the last of which has the signature. */
function joinedSigned(pieces: Fields[]): Fields[] {
  const all: Fields[] = [];
  for (const piece of pieces) {
    const last = all.at(-1);
    const key = ["text", "thinking", "summary"].find((key) => typeof last?.[key] === "string");
    if (!last || !key || last.signature || last.type !== piece.type) all.push(piece);
    else all[all.length - 1] = { ...last, ...piece, [key]: `${last[key]}${piece[key] ?? ""}` };
  }
  return all;
}

function join(events: Fields[]): Fields {
  const deltas = events.map((event) => fields(choiceIn(event).delta));
  const message = fields(choiceIn(joinChat(events)).message);
  const starts = deltas.flatMap(({ tool_calls }) => fieldsIn(tool_calls));
  const calls = fieldsIn(message.tool_calls).map((call) => {
    // Gemini's signature is in a field of its own.
    const { index: _index, ...start } = starts.find(({ id }) => id === call.id) ?? {};
    const { name, arguments: input = "{}" } = fields(call.function);
    return { ...start, type: "function", function: { name, arguments: input } };
  });
  const signed = SIGNED.map((kind) => [kind, joinedSigned(deltas.flatMap((delta) => fieldsIn(delta[kind])))]);
  return { choices: [{ message: { ...message, ...Object.fromEntries(signed), tool_calls: calls } }] };
}

function splicer(): Splicer {
  const [calls, details] = [new Renumbering(), new Renumbering()];
  let first: Fields | undefined;
  let held: Fields[] = [];
  let hasText = false;
  const chunk = (event: Fields, choice: Fields) => ({ ...event, id: first?.id, choices: [choice] });

  function shown({ tool_calls, reasoning_details, ...delta }: Fields): Fields {
    const kept = fieldsIn(tool_calls).flatMap((call) => {
      const index = calls.placeOf(call.index ?? call.id, isRecallCall(call));
      return index === null ? [] : { ...call, index };
    });
    const numbered = fieldsIn(reasoning_details).map((one) => ({ ...one, index: details.placeOf(one.index, false) }));
    return {
      ...delta,
      ...(kept.length > 0 && { tool_calls: kept }),
      ...(numbered.length > 0 && { reasoning_details: numbered }),
    };
  }

  return {
    pass(event) {
      if (event.error) return [event];
      if (event.id) first ??= event;
      const choice = choiceIn(event);
      const { finish_reason, usage: _usage, ...going } = choice;
      const isBare = list(event.choices).length === 0;
      if (isBare && event.usage) held.push({ ...event, id: first?.id });
      else if (finish_reason || event.usage) held.push(chunk(event, { ...choice, delta: {}, logprobs: null }));
      const delta = shown(fields(choice.delta));
      hasText ||= Boolean(delta.content);
      const { usage: _total, ...rest } = event;
      return Object.values(delta).some(Boolean) ? [chunk(rest, { ...going, delta, finish_reason: null })] : [];
    },
    next() {
      const between = hasText
        ? [chunk({ ...first, usage: undefined }, { index: 0, delta: { content: BREAK }, finish_reason: null })]
        : [];
      [held, hasText] = [[], false];
      for (const numbers of [calls, details]) numbers.nextReply();
      return between;
    },
    end: (isActing) =>
      held.map((event) => ({
        ...event,
        choices: fieldsIn(event.choices).map((one) => ({ ...one, finish_reason: stopOf(one.finish_reason, isActing) })),
      })),
    fail: (error) => ({ error }),
  };
}

export const chat: RecallApi = {
  offer(body) {
    const isOpen = list(body.tools).length > 0 && !isFields(body.tool_choice) && (amount(body.n) ?? 1) <= 1;
    const tool = { type: "function", function: { name, description, parameters: schema } };
    return isOpen ? { ...body, tools: [...list(body.tools), tool] } : null;
  },
  partsOf: (reply) => reply.flatMap(partsIn),
  replyOf: (all, like) => [messageOf(all, like)],
  inputOf: (recall) => parsed(fields(recall.function).arguments),
  answering(following, at, { id }, content) {
    const place = Math.min(at, following.findLastIndex(({ role }) => role === "tool") + 1);
    return following.toSpliced(place, 0, { role: "tool", tool_call_id: id, content });
  },
  replyIn: (response) => [fields(choiceIn(response).message)],
  join,
  respond(response, replies) {
    const choice = choiceIn(response);
    const message = messageOf(shownOf(replies), fields(choice.message));
    return {
      ...response,
      choices: [{ ...choice, message, finish_reason: stopOf(choice.finish_reason, acts(replies.flat())) }],
    };
  },
  splicer,
};
