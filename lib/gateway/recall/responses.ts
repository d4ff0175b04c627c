import { joinResponses } from "@/lib/engine/importers/dialects/streams";
import { type Fields, fields, fieldsIn, isFields, list } from "@/lib/engine/importers/fields";
import { RECALL_TOOL } from "@/lib/engine/strategies/recall/tool";
import { CALL, type Part, parsed, RECALL, type RecallApi, Renumbering, type Splicer, shownOf } from "./api";

const { name, description, schema } = RECALL_TOOL;
const TOOL = { type: "function", name, description, parameters: schema, strict: false };
/** The provider runs its other tools itself. */
const AGENTS =
  /^(function|custom_tool|local_shell|shell|apply_patch|computer|tool_search)_call$|^mcp_approval_request$/;
const LAST = /^response\.(completed|incomplete|failed)$/;

function toPart(value: Fields): Part {
  const type = `${value.type ?? "message"}`;
  const isAgents = AGENTS.test(type) && value.execution !== "server";
  return { kind: type === "function_call" && value.name === name ? RECALL : isAgents ? CALL : type, value };
}

/** A response repeats the request's tools. */
function withoutTool(response: Fields): Fields {
  return response.tools
    ? { ...response, tools: fieldsIn(response.tools).filter((tool) => tool.name !== name) }
    : response;
}

function splicer(): Splicer {
  const items = new Renumbering();
  const output: Fields[] = [];
  let first: Fields | undefined;
  let last: Fields | undefined;
  let [sequence, isFirst] = [0, true];
  const numbered = (event: Fields) => [{ ...event, sequence_number: sequence++ }];
  const closing = (type: unknown, response: Fields) => ({ type, response: { ...response, id: first?.id, output } });
  return {
    pass(event) {
      if (isFields(event.response)) {
        const response = withoutTool(event.response);
        first ??= response;
        if (!LAST.test(`${event.type}`)) return isFirst ? numbered({ ...event, response }) : [];
        last = { ...event, response };
        return [];
      }
      if (event.output_index === undefined && !event.item) return numbered(event);
      const item = fields(event.item);
      const place = items.placeOf(event.output_index ?? item.id ?? item, toPart(item).kind === RECALL);
      if (place === null) return [];
      if (event.type === "response.output_item.done") output.push(item);
      return numbered({ ...event, output_index: place });
    },
    next() {
      [isFirst, last] = [false, undefined];
      items.nextReply();
      return [];
    },
    end: () => (last ? numbered({ ...last, ...closing(last.type, fields(last.response)) }) : []),
    fail: ({ code, message }) => ({
      ...closing("response.failed", { ...first, status: "failed", error: { code: code ?? "server_error", message } }),
      sequence_number: sequence,
    }),
  };
}

export const responses: RecallApi = {
  offer(body) {
    if (isFields(body.tool_choice)) return null;
    if (list(body.tools).length > 0) return { ...body, tools: [...list(body.tools), TOOL] };
    // For some models Codex lists its tools in the input.
    const input = list(body.input);
    const at = input.findIndex((item) => fields(item).type === "additional_tools");
    const listing = fields(input[at]);
    const tools = list(listing.tools);
    return tools.length > 0 ? { ...body, input: input.with(at, { ...listing, tools: [...tools, TOOL] }) } : null;
  },
  partsOf: (reply) => reply.map(toPart),
  replyOf(all) {
    // A call that keeps its id is refused without its reasoning, which an agent may not send back.
    const isPaired = all.some(({ kind, value }) => kind === "reasoning" && value.id);
    return all.map(({ kind, value }) => (kind === RECALL && !isPaired ? { ...value, id: undefined } : value));
  },
  mend(all, { store }) {
    // The provider cannot look up reasoning that it neither stored nor encrypted.
    const isLost = (item: Fields) => item.type === "reasoning" && !item.encrypted_content && !list(item.content).length;
    const from = store === false ? all.findIndex(isLost) : -1;
    if (from < 0) return all;
    return all.flatMap<Fields>((item, at) => (at < from ? item : isLost(item) ? [] : { ...item, id: undefined }));
  },
  inputOf: (recall) => parsed(recall.arguments),
  answering(following, at, { call_id }, output) {
    const place = Math.min(at, following.findLastIndex(({ type }) => `${type}`.endsWith("_output")) + 1);
    return following.toSpliced(place, 0, { type: "function_call_output", call_id, output });
  },
  replyIn: ({ output }) => fieldsIn(output),
  join(events) {
    const output = events.flatMap(({ type, item }) => (type === "response.output_item.done" ? [item] : []));
    return output.length > 0 ? { output } : joinResponses(events);
  },
  respond: (response, replies) => ({ ...withoutTool(response), output: shownOf(replies).map(({ value }) => value) }),
  splicer,
};
