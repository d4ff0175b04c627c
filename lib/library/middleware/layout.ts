import { aiSdkBlocks } from "@/lib/engine/importers/dialects/ai-sdk";
import { markInjected, parts } from "@/lib/engine/importers/dialects/shared";
import { type Fields, fields } from "@/lib/engine/importers/fields";
import type { Found, Kept, Layout } from "@/lib/gateway/dialects/dialect";
import { foundIn, foundInResult, isAssistant, resultContent } from "@/lib/gateway/dialects/dialect";

const isPicture = (part: Fields) => aiSdkBlocks({ role: "user", content: [part] }, false)[0]?.kind === "image";

/** A result's content as the other dialects have it, with each image inside a part of the type that they know. */
function wrapped(output: unknown): Fields[] {
  const { type, value } = fields(output);
  return type === "content" ? parts(value).map((part) => (isPicture(part) ? { type: "image", part } : part)) : [];
}

/** Bytes would be hashed as JSON with a key for each. */
function inBase64(part: Fields): Fields {
  const { data } = part;
  if (!(data instanceof Uint8Array)) return part;
  return { ...part, data: Buffer.from(data.buffer, data.byteOffset, data.length).toString("base64") };
}

function readPart(role: unknown, given: Fields, slot: string, opening: boolean): Found[] {
  const part = inBase64(given);
  const drafts = aiSdkBlocks({ role, content: [part] }, opening);
  if (part.type === "tool-result") {
    const found = foundInResult(wrapped(part.output), drafts, slot);
    // In a reply, it is the result of a tool that the provider ran, and only the provider can read it.
    return role === "tool" ? found : found.map((one) => ({ ...one, frozen: true }));
  }
  const found = foundIn(part, drafts[0], slot, role === "assistant" ? "text" : "user");
  const [draft = found.draft] = markInjected([found.draft], () => role === "tool");
  return [{ ...found, draft, ...(draft.sealed && { frozen: true }) }];
}

function writeOutput(output: Fields, slot: string, kept: ReadonlyMap<string, Kept>): Fields {
  const { type } = output;
  if (type === "content")
    return { ...output, value: parts(resultContent(wrapped(output), slot, kept)).map((one) => one.part ?? one) };
  const text = kept.get(slot)?.text;
  if (text === undefined) return output;
  if (type === "execution-denied") return { ...output, reason: text };
  return { ...output, type: type === "error-text" || type === "error-json" ? "error-text" : "text", value: text };
}

/** A user's message takes an image only as a file, which one that the provider stores cannot be. */
function asFile(image: Fields): Fields {
  if (image.type !== "image") return image;
  const { data, url, mediaType = "image/*" } = fields(image.part);
  const held = typeof url === "string" ? URL.parse(url) : data;
  return held ? { type: "file", data: held, mediaType } : { type: "text", text: "[Image]" };
}

/** The prompt that the AI SDK gives a model. A slot is a part's position. */
export const aiSdk: Layout = {
  list: "prompt",
  isReply: isAssistant,
  read: ({ role, content }, opening) =>
    parts(content).flatMap((part, index) => readPart(role, part, `${index}`, opening)),
  write(message, kept) {
    if (typeof message.content === "string") return { ...message, content: kept.get("0")?.text ?? message.content };
    const content = parts(message.content).flatMap((part, index) => {
      const edit = kept.get(`${index}`);
      if (!edit) return [];
      if (part.type === "tool-result") return { ...part, output: writeOutput(fields(part.output), `${index}`, kept) };
      return edit.text === undefined ? part : { ...part, text: edit.text };
    });
    return { ...message, content };
  },
  note: (content) => ({
    role: "user",
    content: [typeof content === "string" ? { type: "text", text: content } : asFile(content)],
  }),
};
