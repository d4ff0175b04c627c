import { camelCased } from "@/lib/engine/importers/dialects/shared";
import { geminiParts, joinGemini } from "@/lib/engine/importers/dialects/streams";
import { amount, type Fields, fields, fieldsIn, list } from "@/lib/engine/importers/fields";
import { RECALL_TOOL } from "@/lib/engine/strategies/recall/tool";
import { BREAK, CALL, isRecallPart, type Part, RECALL, type RecallApi, type Splicer } from "./api";

const { name, description, schema } = RECALL_TOOL;

const listed = (value: unknown) => [value ?? []].flat().map(fields);
const candidateIn = (response: Fields) => fields(list(response.candidates)[0]);
const isResult = (part: Fields) => Boolean(part.functionResponse ?? part.function_response);

function toPart(value: Fields): Part {
  const call = value.functionCall ?? value.function_call;
  if (call) return { kind: fields(call).name === name ? RECALL : CALL, value };
  return typeof value.text === "string"
    ? { kind: value.thought ? "thought" : "text", value, isText: true }
    : { kind: "other", value };
}

function withParts(response: Fields, parts: Fields[], more: Fields = {}): Fields {
  return { ...response, candidates: [{ ...candidateIn(response), content: { role: "model", parts }, ...more }] };
}

/**
 * Only a reply's first call is signed. If that is a recall, the agent's first gets the signature too, so that its own
 * history stays valid without the gateway.
 */
function hiding() {
  let thoughtSignature: unknown;
  return (part: Part): Fields[] => {
    const { kind, value } = part;
    if (isRecallPart(part)) thoughtSignature ??= value.thoughtSignature;
    if (kind !== CALL) return isRecallPart(part) ? [] : [value];
    const signed = thoughtSignature ? { thoughtSignature, ...value } : value;
    thoughtSignature = undefined;
    return [signed];
  };
}

function splicer(): Splicer {
  let hide = hiding();
  let held: Fields[] = [];
  let hasText = false;
  return {
    pass(event) {
      const all = fieldsIn(geminiParts(event)).map(toPart);
      hasText ||= all.some(({ kind, value }) => kind === "text" && value.text);
      const parts = all.flatMap(hide);
      const shown = all.length > 0 ? withParts(event, parts) : event;
      if (event.error || !(candidateIn(event).finishReason || held.length > 0))
        return parts.length > 0 || all.length === 0 ? [shown] : [];
      held.push(shown);
      return [];
    },
    next() {
      const parts = [...held.flatMap((event) => fieldsIn(geminiParts(event))), ...(hasText ? [{ text: BREAK }] : [])];
      const going = withParts(held[0] ?? {}, parts, { finishReason: undefined, finishMessage: undefined });
      [hide, held, hasText] = [hiding(), [], false];
      return parts.length > 0 ? [going] : [];
    },
    end: () => held,
    fail: (error) => ({ error: { code: 503, status: "UNAVAILABLE", ...error } }),
  };
}

export const gemini: RecallApi = {
  offer(body) {
    const { toolConfig, generationConfig } = camelCased(body);
    const { allowedFunctionNames } = camelCased(camelCased(toolConfig).functionCallingConfig);
    if (list(allowedFunctionNames).length > 0 || (amount(camelCased(generationConfig).candidateCount) ?? 1) > 1)
      return null;
    const tools = listed(body.tools);
    const at = tools.findLastIndex((tool) => list(camelCased(tool).functionDeclarations).length > 0);
    const tool = tools[at];
    if (!tool) return null;
    const field = "function_declarations" in tool ? "function_declarations" : "functionDeclarations";
    const declared = [...list(tool[field]), { name, description, parametersJsonSchema: schema }];
    return { ...body, tools: tools.with(at, { ...tool, [field]: declared }) };
  },
  partsOf: (reply) => reply.flatMap(({ parts }) => listed(parts)).map(toPart),
  replyOf(all) {
    const lent = new Set(all.filter(isRecallPart).map(({ value }) => value.thoughtSignature));
    const own = ({ kind, value }: Part) =>
      kind === CALL && lent.has(value.thoughtSignature) ? { ...value, thoughtSignature: undefined } : value;
    return all.length > 0 ? [{ role: "model", parts: all.map(own) }] : [];
  },
  inputOf: ({ functionCall }) => fields(functionCall).args,
  answering(following, at, { functionCall }, output) {
    const result = { functionResponse: { id: fields(functionCall).id, name, response: { output } } };
    const [next, ...rest] = following;
    const parts = listed(next?.parts);
    if (!parts.some(isResult)) return [{ role: "user", parts: [result] }, ...following];
    const later = parts.filter(isResult)[at];
    const place = later ? parts.indexOf(later) : parts.findLastIndex((part) => !("text" in part)) + 1;
    return [{ ...next, parts: parts.toSpliced(place, 0, result) }, ...rest];
  },
  replyIn: (response) => [{ role: "model", parts: geminiParts(response) }],
  join: joinGemini,
  respond(response, replies) {
    const parts = replies.flatMap((reply) => reply.flatMap(hiding()));
    return withParts(response, parts);
  },
  splicer,
};
