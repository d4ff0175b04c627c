import { z } from "zod";
import { messageBlock, openai, usageOf, withImplicitBreakpoint } from "./openai";
import { block, seal, textOf, unseal } from "./tokens";
import { type Answer, type Api, type Block, Rejection } from "./types";

const tools = z.array(
  z.looseObject({ name: z.string().optional(), tools: z.array(z.looseObject({ name: z.string() })).optional() }),
);
const item = z.looseObject({
  type: z.string().default("message"),
  id: z.string().nullish(),
  role: z.string().optional(),
  call_id: z.string().optional(),
  encrypted_content: z.string().nullish(),
  tools: tools.optional(),
});
const schema = z.object({
  model: z.string(),
  instructions: z.string().nullish(),
  tools: tools.default([]),
  input: z.preprocess(
    (value) => (typeof value === "string" ? [{ role: "user", content: value }] : value),
    z.array(item),
  ),
  previous_response_id: z.string().nullish(),
  service_tier: z.string().optional(),
  stream: z.boolean().default(false),
});
type Item = z.infer<typeof item>;

const isCall = ({ type }: Item) => type === "function_call" || type === "custom_tool_call";
const isOutput = ({ type }: Item) => type === "function_call_output" || type === "custom_tool_call_output";

const partType = (part: unknown) => z.object({ type: z.string() }).safeParse(part).data?.type;

function check(items: Item[]): void {
  items.forEach((each, index) => {
    const pairs = (other: Item) => other.call_id === each.call_id;
    if (isOutput(each) && !items.slice(0, index).filter(isCall).some(pairs)) {
      throw new Rejection(`No tool call found for function call output with call_id ${each.call_id}.`);
    }
    if (isCall(each) && !items.slice(index).filter(isOutput).some(pairs)) {
      throw new Rejection(`No tool output found for function call ${each.call_id}.`);
    }
    const next = items[index + 1];
    if (each.type === "reasoning" && !(next && (isCall(next) || next.role === "assistant"))) {
      throw new Rejection(`Item '${each.id}' of type 'reasoning' was provided without its required following item.`);
    }
    // The model's items have ids that name their reply, and each reply starts with reasoning.
    const reasoningId = /^(?:msg|fc|ctc)_([0-9a-f]{24})/.exec(each.id ?? "")?.[1];
    if (reasoningId && !items.slice(0, index).some(({ id }) => id === `rs_${reasoningId}`))
      throw new Rejection(
        `Item '${each.id}' of type '${each.type}' was provided without its required 'reasoning' item.`,
      );
    if (each.type === "configuration_update" && next?.type === each.type)
      throw new Rejection("Configuration updates cannot be consecutive.");
    const wrong = [each.content, each.output].flat().find((part) => partType(part) === "text");
    if (wrong) throw new Rejection("Invalid value: 'text'. Supported values are: 'input_text' and 'output_text'.");
    if (each.type === "compaction_trigger" && next)
      throw new Rejection("'compaction_trigger' must be the final input item.");
    if (each.type === "item_reference") throw new Rejection(`Item with id '${each.id}' not found.`, 404);
  });
}

function blocksOf(each: Item): Block[] {
  if (each.type === "reasoning" || each.type === "compaction") {
    const hidden = unseal(each.encrypted_content?.split(".")[0] ?? "", each.type);
    if (hidden) return [hidden];
    throw new Rejection(
      `The encrypted content for item ${each.id} could not be verified.`,
      400,
      "invalid_encrypted_content",
    );
  }
  if (each.tools) return each.tools.map((tool) => block("tools", tool));
  if (isCall(each)) return [block("assistant", `${each.name} ${each.arguments ?? each.input}`)];
  if (isOutput(each)) return [messageBlock("tool", each.output)];
  return each.content ? [messageBlock(each.role ?? "user", each.content)] : [];
}

function outputOf({ id, text, calls = [], tokens }: Answer): Item[] {
  const status = "completed";
  const content = [{ type: "output_text", text, annotations: [] }];
  return [
    { type: "reasoning", id: `rs_${id}`, summary: [], encrypted_content: seal(tokens.reasoning, "reasoning") },
    ...(text ? [{ type: "message", id: `msg_${id}`, role: "assistant", status, content }] : []),
    ...calls.map(({ input, ...tool }, index) => ({
      ...(typeof input === "string"
        ? { type: "custom_tool_call", id: `ctc_${id}${index}`, input }
        : { type: "function_call", id: `fc_${id}${index}`, arguments: textOf(input) }),
      ...tool,
      call_id: `call_${id}${index}`,
      status,
    })),
  ];
}

function eventsOf(done: Item, output_index: number, text: string | undefined) {
  const place = { output_index, item_id: done.id };
  const [empty, delta] =
    done.type === "message"
      ? [{ content: [] }, { type: "response.output_text.delta", ...place, content_index: 0, delta: text }]
      : done.type === "function_call"
        ? [{ arguments: "" }, { type: "response.function_call_arguments.delta", ...place, delta: done.arguments }]
        : [];
  const part = { type: "output_text", text: "", annotations: [] };
  return [
    { type: "response.output_item.added", output_index, item: { ...done, ...empty } },
    ...(done.type === "message" ? [{ type: "response.content_part.added", ...place, content_index: 0, part }] : []),
    ...(delta ? [delta] : []),
    { type: "response.output_item.done", output_index, item: done },
  ];
}

export const responses: Api = {
  ...openai,
  name: "responses",
  route: /\/responses(\/compact)?$/,
  count: {
    route: /\/responses\/input_tokens$/,
    render: (tokens) => ({ object: "response.input_tokens", input_tokens: tokens }),
  },

  read({ body: sent, url }) {
    const {
      model,
      instructions,
      tools,
      input,
      previous_response_id: previous,
      stream,
      service_tier: service,
    } = schema.parse(sent);
    if (previous)
      throw new Rejection(`Previous response with id '${previous}' not found.`, 400, "previous_response_not_found");
    check(input);
    const turnStart = /^gpt-5(\.[1-5])?(-|$)/.test(model) ? input.findLastIndex((each) => each.role === "user") : 0;
    const blocks = [
      ...tools.map((tool) => block("tools", tool)),
      ...(instructions ? [block("system", instructions)] : []),
      // Before GPT-5.6, the reasoning of earlier turns is neither read nor billed.
      ...input.filter((each, index) => each.type !== "reasoning" || index >= turnStart).flatMap(blocksOf),
    ];
    const offered = [...tools, ...input.flatMap((each) => each.tools ?? [])];
    const toolNames = offered.flatMap((tool) => tool.tools ?? [tool]).flatMap((tool) => tool.name ?? []);
    const compacts = url.pathname.endsWith("/compact") || input.at(-1)?.type === "compaction_trigger";
    return { model, blocks: withImplicitBreakpoint(blocks), toolNames, stream, compacts, reasons: !compacts, service };
  },

  render(answer, { model, stream, compacts, service = "default" }, { url, body }) {
    const { id, tokens } = answer;
    const usage = usageOf(tokens, "input", "output");
    const output = compacts
      ? [{ type: "compaction", id: `cmp_${id}`, encrypted_content: `${seal(tokens.output, "compaction")}.${id}` }]
      : outputOf(answer);
    const head = { id: `resp_${id}`, object: "response", created_at: Math.floor(Date.now() / 1000) };
    if (url.pathname.endsWith("/compact")) {
      const kept = schema.parse(body).input.filter((each) => each.role === "user");
      return { json: { ...head, object: "response.compaction", output: [...kept, ...output], usage } };
    }
    const response = { ...head, model, status: "completed", service_tier: service, output, usage };
    if (!stream) return { json: response };
    const events = [
      { type: "response.created", response: { ...response, status: "in_progress", output: [], usage: null } },
      ...output.flatMap((done, index) => eventsOf(done, index, answer.text)),
      { type: "response.completed", response },
    ];
    return { events: events.map((data, sequence_number) => ({ name: data.type, data: { ...data, sequence_number } })) };
  },
};
