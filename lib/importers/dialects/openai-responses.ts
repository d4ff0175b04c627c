import type { Draft } from "@/lib/trace/builder";
import type { Usage } from "@/lib/trace/usage";
import { count, type Fields, fields, jsonText, text } from "../fields";
import {
  contentBlocks,
  inclusiveUsage,
  joinText,
  markInjected,
  resultBlocks,
  sealedReasoning,
  toolCall,
} from "./shared";

/** Whether the model wrote a Responses item. An unbroken run of such items is one reply. */
export function isModelItem(item: Fields): boolean {
  return item.role === "assistant" || item.type === "reasoning" || (text(item.type)?.endsWith("_call") ?? false);
}

/** The blocks of one Responses item. */
export function responsesBlocks(item: Fields): Draft[] {
  const type = text(item.type) ?? "message";
  if (type === "message") {
    if (item.role === "assistant") return contentBlocks(item.content, "text");
    return markInjected(contentBlocks(item.content, "user"), () => item.role !== "user");
  }
  if (type === "reasoning") {
    const plain = item.encrypted_content ? "" : joinText(item.content);
    return [plain ? { kind: "reasoning", text: plain } : sealedReasoning(joinText(item.summary))];
  }
  if (type === "compaction" || type === "compaction_summary") return [{ kind: "summary", text: "" }];
  if (type.endsWith("_call")) {
    const input = jsonText(item.arguments ?? item.input ?? item.action);
    return [toolCall(item.name ?? type.replace(/_call$/, ""), input, item.call_id)];
  }
  return type.endsWith("_output") ? resultBlocks(item.output ?? item.tools, item.call_id) : [];
}

/** Reads the API's nested details, and the flat names under which Codex logs them. */
export function responsesUsage(usage: Fields): Usage | null {
  const details = fields(usage.input_tokens_details);
  return inclusiveUsage(
    usage,
    { prompt: "input_tokens", output: "output_tokens" },
    {
      cacheRead: count(details, "cached_tokens") ?? count(usage, "cached_input_tokens"),
      cacheWrite: count(details, "cache_write_tokens") ?? count(usage, "cache_write_input_tokens"),
      reasoning:
        count(fields(usage.output_tokens_details), "reasoning_tokens") ?? count(usage, "reasoning_output_tokens"),
    },
  );
}
