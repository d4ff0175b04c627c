import type { CallFacts, Draft } from "@/lib/trace/builder";
import type { Usage } from "@/lib/trace/usage";
import { FieldError } from "../error";
import { count, type Fields, fields, isFields, jsonText, text, time } from "../fields";
import { contentBlocks, parts, sealedReasoning, toolCall, unlessZero } from "./shared";

/** The blocks of one Gemini content. The API takes each name in camelCase and in snake_case. */
export function geminiBlocks(content: unknown, kind: "system" | "user" | "text"): Draft[] {
  return parts(isFields(content) ? content.parts : content).flatMap((part): Draft[] => {
    const call = part.functionCall ?? part.function_call;
    const result = part.functionResponse ?? part.function_response;
    const media = fields(part.inlineData ?? part.inline_data ?? part.fileData ?? part.file_data);
    if (isFields(call)) return [toolCall(call.name, jsonText(call.args), call.id)];
    // Ids are optional here, and results come in the order of their calls.
    if (isFields(result)) return [{ kind: "tool-result", text: jsonText(result.response) }];
    if (part.thought === true) return [sealedReasoning(text(part.text) ?? "")];
    const isImage = text(media.mimeType ?? media.mime_type)?.startsWith("image/");
    return contentBlocks([isImage ? { type: "image" } : part], kind);
  });
}

/** What a generateContent response says of its call. */
export function geminiFacts(response: Fields): CallFacts {
  return {
    id: text(response.responseId),
    model: text(response.modelVersion),
    at: time(response.createTime),
    usage: geminiUsage(fields(response.usageMetadata)),
    loggedCostUsd: null,
  };
}

/** The prompt count includes cached tokens, but the output count leaves out thoughts. */
function geminiUsage(usage: Fields): Usage | null {
  const prompt = (count(usage, "promptTokenCount") ?? 0) + (count(usage, "toolUsePromptTokenCount") ?? 0);
  const cacheRead = count(usage, "cachedContentTokenCount");
  const reasoning = count(usage, "thoughtsTokenCount");
  if ((cacheRead ?? 0) > prompt)
    throw new FieldError(`promptTokenCount is ${prompt}, fewer than the ${cacheRead} cached tokens in it`);
  return unlessZero({
    uncached: prompt - (cacheRead ?? 0),
    cacheRead,
    cacheWrite: null,
    cacheWriteLong: 0,
    output: (count(usage, "candidatesTokenCount") ?? 0) + (reasoning ?? 0),
    reasoning,
  });
}
