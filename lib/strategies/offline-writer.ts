import { type PromptBlock, totalTokens } from "@/lib/trace/prompt-block";
import { textTokens } from "@/lib/trace/tokens";
import type { WriteRequest, Written } from "./types";

const NOTE_CHARS = 160;
/** The separators and quotes around a note. */
const NOTE_FRAME_TOKENS = 4;

function excerpt(text: string): string {
  return text
    .slice(0, NOTE_CHARS * 2)
    .replace(/["\\\s]+/g, " ")
    .trim()
    .slice(0, NOTE_CHARS);
}

function notesFrom(block: PromptBlock, task: WriteRequest["task"]): string[] {
  if (block.kind === "state") return block.standIn ? (JSON.parse(block.text) as { notes: string[] }).notes : [];
  if (block.kind === "summary") return block.text.split("\n").map(excerpt);
  if (task === "reasoning") return block.text.split(/(?<=[.?!])\s+/).map(excerpt);
  if (block.kind === "reasoning" || block.form === "masked" || block.text === "") return [];
  return [
    excerpt(
      `${block.tool ?? block.kind}${block.kind === "tool-result" ? " gave" : ""}: ${block.text.slice(0, NOTE_CHARS * 2)}`,
    ),
  ];
}

/**
 * Stands in for a model by quoting the newest excerpts of its sources that fit the budget. Its text is billed at the
 * whole budget, or at the size of the sources if that is less, since a model would use the room that it is given.
 */
export function offlineWriter(scale: number): (request: WriteRequest) => Written {
  const noteTokens = new Map<string, number>();
  return ({ task, sources, budgetTokens }) => {
    const tokens = Math.min(budgetTokens, totalTokens(sources));
    const notes: string[] = [];
    let room = tokens / scale - NOTE_FRAME_TOKENS;
    for (const block of sources.toReversed()) {
      if (room <= 0) break;
      for (const note of notesFrom(block, task).reverse()) {
        const size = noteTokens.get(note) ?? textTokens(note) + NOTE_FRAME_TOKENS;
        noteTokens.set(note, size);
        room -= size;
        if (room < 0) break;
        if (note) notes.push(note);
      }
    }
    notes.reverse();
    return { text: task === "state" ? JSON.stringify({ notes }) : notes.join("\n"), tokens, standIn: true };
  };
}
