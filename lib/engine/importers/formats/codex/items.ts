import type { Draft } from "@/lib/engine/trace/builder";
import { repositoryOf } from "@/lib/engine/trace/repository";
import { toolsBlock } from "../../dialects/exchange";
import { responsesBlocks } from "../../dialects/openai-responses";
import { injected, joinText, markInjected } from "../../dialects/shared";
import { type Fields, fields, fieldsIn, list, text } from "../../fields";

export const HARNESS_TEXT =
  /^\s*(# AGENTS\.md instructions|<\/?(environment_context|user_instructions|subagent_notification|turn_aborted|user_shell_command|user_action|skill|image)\b)/;

/** What a log's header says of it. */
export function headerOf(meta: Fields) {
  const { subagent } = fields(meta.source);
  const spawnedBy = fields(fields(subagent).thread_spawn).parent_thread_id;
  return {
    id: text(meta.id),
    parentId: text(meta.forked_from_id ?? spawnedBy ?? meta.parent_thread_id),
    /** It goes on from another file, which it refers to and does not copy. */
    continues: meta.history_base != null,
    isSubagent: subagent !== undefined,
    instructions: text(fields(meta.base_instructions).text),
    project: text(meta.cwd),
    repository: repositoryOf(text(fields(meta.git).repository_url)),
    branch: text(fields(meta.git).branch),
  };
}

export type Header = ReturnType<typeof headerOf>;

/** `isOpening` is for the items before the first reply, where tool definitions are part of the fixed prefix. */
export function itemBlocks(item: Fields, { instructions, isSubagent }: Header, isOpening = false): Draft[] {
  if (item.type === "additional_tools") {
    const tools = toolsBlock(list(item.tools));
    return isOpening ? tools : tools.map((block) => injected(block.text));
  }
  if (item.type === "agent_message") {
    const body = joinText(item.content);
    return [isSubagent ? { kind: "user", text: body } : injected(body)];
  }
  const drafts = markInjected(responsesBlocks(item), (body) => HARNESS_TEXT.test(body));
  // Newer models get the header's instructions as a message, and only so.
  return item.role === "developer" ? drafts.filter((draft) => draft.text !== instructions) : drafts;
}

/** The context that a compaction leaves. The tools that it lists again never left the prompt. */
export function historyBlocks(items: unknown, header: Header): Draft[] {
  return fieldsIn(items).flatMap((item) => (item.type === "additional_tools" ? [] : itemBlocks(item, header)));
}
