import { toolsBlock } from "@/lib/engine/importers/dialects/exchange";
import { isModelItem, responsesBlocks } from "@/lib/engine/importers/dialects/openai-responses";
import { contentBlocks, injected, markInjected, parts } from "@/lib/engine/importers/dialects/shared";
import { type Fields, fieldsIn, list, text } from "@/lib/engine/importers/fields";
import { HARNESS_TEXT } from "@/lib/engine/importers/formats/codex/items";
import type { Draft } from "@/lib/engine/trace/builder";
import { ENCRYPTED, shortHash } from "../history";
import { type Found, foundIn, foundInResult, type Kept, keptContent, resultContent } from "./dialect";

const WHOLE = "item";
/** These tell the provider what to do, and are no part of the history. */
const DIRECTIVES = ["configuration_update", "compaction_trigger"];

export const typeOf = (item: Fields) => text(item.type) ?? "message";
const isMessage = (item: Fields) => typeOf(item) === "message" || item.type === "agent_message";
export const isOutput = ({ type }: Fields) => type === "function_call_output" || type === "custom_tool_call_output";
export const isReply = (item: Fields) => isModelItem(item) || item.type === "mcp_list_tools";

/** An item's blocks. A compaction has no text, so its hash tells it from the one before. */
export function itemBlocks(item: Fields): Draft[] {
  return responsesBlocks(item).map((draft) =>
    draft.kind === "summary" ? { ...draft, text: `${ENCRYPTED}${shortHash(`${item.encrypted_content}`)}]` } : draft,
  );
}

/** What an agent tells one that it started is a request. What comes back is a notice. */
function isFromUser({ role, author, recipient }: Fields, body: string): boolean {
  return role === "user" ? !HARNESS_TEXT.test(body) : (text(recipient)?.startsWith(`${author}/`) ?? false);
}

function readMessage(item: Fields, opening: boolean): Found[] {
  const kind = item.role === "assistant" ? "text" : "user";
  return parts(item.content).map((part, index) => {
    const found = foundIn(part, contentBlocks([part], opening ? "system" : kind)[0], `${index}`, kind);
    const [draft = found.draft] = markInjected([found.draft], (body) => !isFromUser(item, body));
    return { ...found, draft };
  });
}

/** A slot is a message's part, a result or one of its images, or else the whole item. */
export function readItem(item: Fields, opening: boolean): Found[] {
  if (isMessage(item)) return readMessage(item, opening);
  const drafts = itemBlocks(item);
  if (isOutput(item)) return foundInResult(item.output, drafts, WHOLE);
  const whole = (draft: Draft): Found => ({ draft, slot: WHOLE, frozen: true });
  const pinned = (draft: Draft): Found[] => [{ ...whole(draft), pinned: true }];
  if (item.type === "additional_tools") {
    const [tools = injected("")] = toolsBlock(list(item.tools));
    return pinned(opening ? tools : injected(tools.text));
  }
  if (DIRECTIVES.includes(typeOf(item))) return pinned(injected(`[${item.type}]`));
  const [draft] = drafts;
  // Nobody else can read a compaction, so no summary can stand for it.
  if (draft?.kind === "summary") return pinned(draft);
  if (draft?.kind === "reasoning" && !draft.sealed) return [{ draft, slot: WHOLE }];
  if (draft) return [whole(draft)];
  return [{ ...whole(isReply(item) ? { kind: "text", text: "" } : injected("")), opaque: item }];
}

export function writeItem(item: Fields, kept: ReadonlyMap<string, Kept>): Fields {
  if (isOutput(item)) {
    const output = resultContent(item.output, WHOLE, kept);
    const typed = (part: Fields) => (part.type === "text" ? { ...part, type: "input_text" } : part);
    return { ...item, output: Array.isArray(output) ? fieldsIn(output).map(typed) : output };
  }
  if (!isMessage(item)) return { ...item, content: [{ type: "reasoning_text", text: kept.get(WHOLE)?.text }] };
  const content = keptContent(item.content, kept, (part, slot) => {
    const edited = kept.get(slot)?.text;
    return edited === undefined ? part : { ...part, text: edited };
  });
  return { ...item, content };
}
