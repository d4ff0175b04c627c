import type { PromptBlock } from "../prompt-block";
import { textTokens } from "../tokens";
import type { NoteFigures } from "../types";
import type { Content } from "./block";

export const NOTE_CHARS = 160;

/** An excerpt that an estimated summary can quote. That of a block without text has none either. */
export type Note = NoteFigures & { text?: string };

export const toNote = (text: string): Note => ({ text, chars: text.length, tokens: textTokens(text) });

/** One line without quotes or backslashes, so that it can stand in a JSON string as it is. */
function excerpt(text: string): string {
  const start = text.slice(0, NOTE_CHARS * 2);
  return start
    .replace(/["\\\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, NOTE_CHARS);
}

type Source = Content & Pick<PromptBlock, "kind" | "tool" | "sealed">;

function excerptsOf({ kind, text, tool, sealed }: Source): string[] {
  if (kind === "state" || sealed || text === "") return [];
  if (kind === "summary") return text.split("\n").map(excerpt);
  if (kind === "reasoning") return text.split(/(?<=[.?!])\s+/).map(excerpt);
  return [excerpt(`${tool ?? kind}${kind === "tool-result" ? " gave" : ""}: ${text.slice(0, NOTE_CHARS * 2)}`)];
}

/** One for each line of a summary and each sentence of reasoning, and one for the start of anything else. */
export function notesOf(block: Source): Note[] {
  return block.figures ? (block.figures.notes ?? []) : excerptsOf(block).filter(Boolean).map(toNote);
}
