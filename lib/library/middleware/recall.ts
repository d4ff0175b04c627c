// A recall reaches the app as a tool that the provider ran. So the app's own history holds it, and the app need not answer.
import { isFields, structured } from "@/lib/engine/importers/fields";
import { answerRecalls } from "@/lib/engine/strategies/recall/answer";
import { RECALL_TOOL } from "@/lib/engine/strategies/recall/tool";
import type { Piece } from "@/lib/gateway/history";
import type { Content, Message, Params, StreamPart } from "./sdk";

type ReplyPart = Extract<Message, { role: "assistant" }>["content"][number];
type Result = Extract<ReplyPart, { type: "tool-result" }>;

const { name, description, schema } = RECALL_TOOL;

/** Gemini takes no function beside tools that are all its own. */
export const canOfferRecall = ({ tools = [] }: Params) =>
  tools.some(({ type }) => type === "function") && !tools.some((tool) => tool.name === name);

export function offeringRecall(params: Params): Params {
  const inputSchema = { ...schema, required: [...schema.required] };
  return { ...params, tools: [...(params.tools ?? []), { type: "function", name, description, inputSchema }] };
}

/** A part of a reply as the app is to get it. */
export function asAnswered<Part extends Content | StreamPart>(part: Part): Part {
  if ((part.type !== "tool-call" && part.type !== "tool-input-start") || part.toolName !== name) return part;
  // The AI SDK would answer broken arguments itself, with a second result.
  const isBroken = part.type === "tool-call" && !isFields(structured(part.input));
  return { ...part, ...(isBroken && { input: "{}" }), providerExecuted: true, dynamic: true };
}

/** The results of a reply's recalls, from the request that it answers. */
export function recallResults(
  content: Content[],
  pieces: readonly Piece[],
): Extract<Content, { type: "tool-result" }>[] {
  const calls = content.flatMap((part) => (part.type === "tool-call" && part.toolName === name ? part : []));
  if (calls.length === 0) return [];
  const answers = answerRecalls(
    calls.map(({ input }) => structured(input)),
    pieces.flatMap(({ draft }) => (draft.kind === "tool-result" ? draft.text : [])),
  );
  return calls.map(({ toolCallId }, at) => ({
    type: "tool-result",
    toolCallId,
    toolName: name,
    result: answers[at] ?? "",
    dynamic: true,
  }));
}

/** A prompt as the provider is to get it: each recall is an ordinary call, which a tool's message answers. */
export function unfolded(prompt: Message[]): Message[] {
  const all: Message[] = [];
  let results: Result[] = [];
  function answer(others?: Extract<Message, { role: "tool" }>) {
    const asked = all.at(-1)?.content;
    const ids = Array.isArray(asked) ? asked.map((part) => "toolCallId" in part && part.toolCallId) : [];
    const position = (part: object) => ("toolCallId" in part ? ids.indexOf(`${part.toolCallId}`) : ids.length);
    // Gemini pairs results with calls by their order.
    const content = [...results, ...(others?.content ?? [])].sort((a, b) => position(a) - position(b));
    all.push({ ...others, role: "tool", content });
    results = [];
  }

  const isOurs = (part: ReplyPart): part is Result => part.type === "tool-result" && part.toolName === name;
  for (const message of prompt) {
    if (results.length > 0) {
      answer(message.role === "tool" ? message : undefined);
      if (message.role === "tool") continue;
    }
    if (message.role !== "assistant" || !message.content.some(isOurs)) {
      all.push(message);
      continue;
    }
    let said: ReplyPart[] = [];
    for (const part of message.content) {
      if (isOurs(part)) {
        results.push(part);
        continue;
      }
      if (results.length > 0) {
        all.push({ role: "assistant", content: said });
        answer();
        said = [];
      }
      said.push(part.type === "tool-call" && part.toolName === name ? { ...part, providerExecuted: undefined } : part);
    }
    all.push({ ...message, content: said });
  }
  if (results.length > 0) answer();
  return all;
}
