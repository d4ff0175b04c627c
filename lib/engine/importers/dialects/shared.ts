import { flatMap } from "@/lib/engine/lists";
import type { CallFacts, Draft } from "@/lib/engine/trace/builder";
import { type Fields, fields, jsonText, list, text } from "../fields";
import { imageBlock } from "./image";

export function injected(body: string): Draft {
  return { kind: "user", text: body, injected: true };
}

export function sealedReasoning(summary: string): Draft {
  return { kind: "reasoning", text: summary, sealed: true };
}

/** A message's content as parts. Every dialect allows a bare string in place of one text part. */
export function parts(content: unknown): Fields[] {
  const all = typeof content === "string" ? [content] : list(content);
  return all.map((part) => (typeof part === "string" ? { type: "text", text: part } : fields(part)));
}

/** The same fields under camelCase names. Python SDKs and bulk exports write them in snake_case. */
export function camelCased(value: unknown): Fields {
  const camel = (key: string) => key.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(fields(value)).map(([key, inner]) => [camel(key), inner]));
}

export function joinText(content: unknown): string {
  if (typeof content === "string") return text(content) ?? "";
  return parts(content)
    .map((part) => text(part.text))
    .filter((body) => body !== null)
    .join("\n");
}

export const isImage = (part: Fields) =>
  part.type === "image" || part.type === "image_url" || part.type === "input_image";

/** The text and images among a message's parts. */
export function contentBlocks(content: unknown, kind: "system" | "user" | "text"): Draft[] {
  return flatMap(parts(content), (part): Draft[] => {
    if (isImage(part)) return [imageBlock(part)];
    const body = text(part.text) ?? text(part.refusal);
    return body === null ? [] : [{ kind, text: body }];
  });
}

export function resultBlocks(content: unknown, id: unknown): Draft[] {
  const ref = text(id) ?? undefined;
  const all = parts(content);
  const images = all.filter(isImage).map((part) => imageBlock(part, ref));
  // Frameworks also put a tool's raw JSON value where the API wants text.
  const isRaw = content != null && images.length === 0 && !all.some((part) => typeof part.text === "string");
  return [{ kind: "tool-result", text: isRaw ? JSON.stringify(content) : joinText(content), ref }, ...images];
}

export function toolCall(name: unknown, input: string, id: unknown): Draft {
  return { kind: "tool-call", text: input, tool: text(name) ?? "unknown", ref: text(id) ?? undefined };
}

/** Marks the user blocks that match as the harness's own. */
export function markInjected(drafts: Draft[], isHarness: (body: string) => boolean): Draft[] {
  return drafts.map((draft) => (draft.kind === "user" && isHarness(draft.text) ? injected(draft.text) : draft));
}

/** A response's id, unless a recorder has put a counter or a placeholder there, which would match across logs. */
export function uniqueId(id: string | null): string | null {
  const body = id?.replace(/^[a-z]+[-_]/, "") ?? "";
  return body.length >= 12 && new Set(body).size >= 7 && !/redacted|placeholder|example|mock|fake/i.test(body)
    ? id
    : null;
}

/** Content that the harness put in a user's message. */
export function harnessBlocks(content: unknown): Draft[] {
  return markInjected(contentBlocks(content, "user"), () => true);
}

/** A system message is the system prompt while the conversation is `opening`, and later a notice of the harness. */
export function systemBlocks(content: unknown, opening: boolean): Draft[] {
  return opening ? contentBlocks(content, "system") : harnessBlocks(content);
}

/** Tool definitions just as they are logged. */
export function listedTools(tools: readonly unknown[]): Draft[] {
  return tools.length > 0 ? [{ kind: "tools", text: jsonText(tools) }] : [];
}

/** Reasoning that was billed and is not shown still takes a block. */
export function withHiddenReasoning(reply: Draft[], { usage }: CallFacts): Draft[] {
  return usage?.reasoning && !reply.some(({ kind }) => kind === "reasoning") ? [sealedReasoning(""), ...reply] : reply;
}

/** The reply in a Chat Completions response. */
export function chatMessageIn(response: Fields): Fields {
  return fields(fields(list(response.choices)[0]).message);
}
