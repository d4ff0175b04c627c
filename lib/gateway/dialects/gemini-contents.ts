import { geminiBlocks } from "@/lib/engine/importers/dialects/gemini";
import { markInjected, sealedReasoning } from "@/lib/engine/importers/dialects/shared";
import { type Fields, fields, isFields, list, text } from "@/lib/engine/importers/fields";
import type { Draft } from "@/lib/engine/trace/builder";
import { type Found, foundIn, type Kept, type Layout } from "./dialect";

/** The API takes each name in camelCase and in snake_case, and one part in place of a list. */
const resultField = (part: Fields) => ("function_response" in part ? "function_response" : "functionResponse");
const partsOf = ({ parts }: Fields) => [parts ?? []].flat().map(fields);
const draftOf = (part: Fields, kind: "user" | "text") => geminiBlocks([part], kind)[0];
const isReply = ({ role }: Fields) => role === "model";

/** The field that holds a result's text, where that is all it holds. Any other result is read as its JSON. */
function soleText(response: unknown): [name: string, text: string] | null {
  const [[name, value] = [], ...others] = Object.entries(fields(response));
  return name !== undefined && typeof value === "string" && others.length === 0 ? [name, value] : null;
}

/** Ids are optional, and clients make up or drop them. So a call and its result go by their turn among a tool's. */
function refs() {
  const counts = new Map<string, number>();
  return (tool: string) => {
    const count = counts.get(tool) ?? 0;
    counts.set(tool, count + 1);
    return `${tool} ${count}`;
  };
}

export function readReply(content: Fields): Found[] {
  const refOf = refs();
  return partsOf(content).map((part, index) => {
    const isSigned = Boolean(part.thoughtSignature ?? part.thought_signature);
    // A stream can end in a part that holds only a signature.
    const isBare = part.text === "" || (isSigned && Object.keys(part).length === 1);
    const draft = draftOf(part, "text") ?? (isBare ? sealedReasoning("") : undefined);
    const named = draft?.kind === "tool-call" ? { ...draft, ref: refOf(draft.tool ?? "") } : draft;
    return { ...foundIn(part, named, `${index}`, "text"), ...(isSigned && { frozen: true }) };
  });
}

function readInput(content: Fields): Found[] {
  const refOf = refs();
  let ref: string | undefined;
  function imageIn(part: Fields, slot: string): Found[] {
    const draft = draftOf(part, "user");
    return draft?.kind === "image" ? [{ draft: { ...draft, ref }, slot, opaque: part }] : [];
  }
  const all = partsOf(content);
  const hasResults = all.some((part) => isFields(part[resultField(part)]));
  return all.flatMap((part, index): Found[] => {
    const [result, slot, read] = [part[resultField(part)], `${index}`, draftOf(part, "user")];
    if (isFields(result)) {
      ref = refOf(text(result.name) ?? "unknown");
      const draft: Draft = { kind: "tool-result", text: soleText(result.response)?.[1] ?? read?.text ?? "", ref };
      return [{ draft, slot }, ...partsOf(result).flatMap((inner, at) => imageIn(inner, `${slot}.${at}`))];
    }
    // Before Gemini 3, a result's images follow it.
    if (ref && read?.kind === "image") return imageIn(part, slot);
    const found = foundIn(part, read, slot, "user");
    const isHarness = (body: string) => hasResults || body.startsWith("<session_context>");
    return [{ ...found, draft: markInjected([found.draft], isHarness)[0] ?? found.draft }];
  });
}

/** Nothing but media can stand inside a result, so a masked image leaves no text there. */
function writeResult(result: Fields, slot: string, kept: ReadonlyMap<string, Kept>): Fields {
  const { parts, ...rest } = result;
  const stays = (edit: Kept | undefined) => edit !== undefined && edit.text === undefined;
  const media = list(parts).filter(
    (part, at) => draftOf(fields(part), "user")?.kind !== "image" || stays(kept.get(`${slot}.${at}`)),
  );
  const text = kept.get(slot)?.text;
  return {
    ...rest,
    ...(text !== undefined && { response: { [soleText(result.response)?.[0] ?? "output"]: text } }),
    ...(media.length > 0 && { parts: media }),
  };
}

/** Gemini's `contents`. A slot is a part's position, and a thought signature stays on its part. */
export const geminiContents: Layout = {
  list: "contents",
  isReply,
  note: (content) => ({ role: "user", parts: [typeof content === "string" ? { text: content } : content] }),
  read: (content) => (isReply(content) ? readReply(content) : readInput(content)),
  write: (content, kept) => ({
    ...content,
    parts: partsOf(content).flatMap((part, index) => {
      const [edit, field] = [kept.get(`${index}`), resultField(part)];
      const result = part[field];
      if (!edit) return [];
      if (isFields(result)) return { ...part, [field]: writeResult(result, `${index}`, kept) };
      return edit.text === undefined ? part : { text: edit.text };
    }),
  }),
};
