import { entryOf } from "@/lib/engine/lists";
import { sumOf } from "@/lib/engine/stats/basics";
import { type Content, charsOf } from "@/lib/engine/trace/content/block";
import { NOTE_CHARS, type Note, notesOf, toNote } from "@/lib/engine/trace/content/notes";
import { type PromptBlock, totalTokens } from "@/lib/engine/trace/prompt-block";
import type { WriteRequest, Written } from "./types";

/** The separators and quotes around a note. */
const NOTE_FRAME_TOKENS = 4;
const STATE = { open: '{"notes":["', between: '","', close: '"]}' };

const LINES = { open: "", between: "\n", close: "" };

function joined(notes: Note[], { open, between, close }: typeof STATE): Content {
  if (notes.every(({ text }) => text !== undefined))
    return { text: open + notes.map(({ text }) => text).join(between) + close };
  const chars = open.length + sumOf(notes, (note) => note.chars + between.length) - between.length + close.length;
  return { text: "", figures: { chars, hash: "", notes } };
}

function paraphrased(sources: readonly PromptBlock[]): Content {
  if (sources.every(({ figures }) => !figures)) return { text: sources.map(({ text }) => text).join("\n") };
  const mentions = sources.flatMap(({ figures }) => figures?.mentions ?? []);
  return { text: "", figures: { chars: sumOf(sources, (block) => charsOf(block) + 1) - 1, hash: "", mentions } };
}

const standIn = ({ text, figures }: Content, tokens: number): Written => ({ text, figures, tokens, standIn: true });

/**
 * Stands in for a model by quoting the newest excerpts of its sources that fit the budget. Its text is billed at the
 * whole budget, or at the size of the sources if that is less, since a model would use the room that it is given.
 * With `sizeOnly` the text is left empty, which is much quicker.
 */
export function offlineWriter(scale: number): (request: WriteRequest, sizeOnly?: boolean) => Written {
  // A search asks for the same excerpts under hundreds of settings, and each text is mostly the one before it.
  const ofLine = new Map<string, Note>();
  const ofText = new Map<string, Pick<PromptBlock, "kind" | "tool"> & { notes: Note[] }>();
  let last = { text: "", notes: [] as Note[] };

  const ownNotes = ({ kind, text }: PromptBlock): Note[] => {
    if (text === last.text) return text === "" ? [] : last.notes;
    const { open, between, close } = kind === "state" ? STATE : LINES;
    const lines = text.slice(open.length, text.length - close.length).split(between);
    return lines.filter(Boolean).map((line) => entryOf(ofLine, line, () => toNote(line)));
  };
  const offeredBy = (source: PromptBlock, task: WriteRequest["task"]): Note[] => {
    const { form, part } = source;
    if (form === "masked" || (source.kind === "reasoning" && task !== "reasoning")) return [];
    if (part && part.head < NOTE_CHARS) return [];
    const block = part?.of ?? source;
    const { kind, tool, text, figures } = block;
    if (figures) return notesOf(block);
    if (block.standIn) return ownNotes(block);
    const known = ofText.get(text);
    if (known?.kind === kind && known.tool === tool) return known.notes;
    const notes = notesOf(block);
    ofText.set(text, { kind, tool, notes });
    return notes;
  };

  return (request, sizeOnly) => {
    const { task, sources, budgetTokens } = request;
    if (task === "prune") throw new Error("llmlingua needs its model. Use it in a comparison, a replay or a run.");
    const tokens = Math.min(budgetTokens, totalTokens(sources));
    if (sizeOnly) return standIn({ text: "" }, tokens);
    if (task === "reasoning" && request.style === "paraphrase") return standIn(paraphrased(sources), tokens);
    const notes: Note[] = [];
    let room = tokens / scale - NOTE_FRAME_TOKENS;
    for (let source = sources.length - 1; source >= 0 && room > 0; source--) {
      const offered = offeredBy(sources[source] as PromptBlock, task);
      for (let at = offered.length - 1; at >= 0 && room >= 0; at--) {
        const note = offered[at] as Note;
        room -= note.tokens + NOTE_FRAME_TOKENS;
        if (room >= 0) notes.push(note);
      }
    }
    const written = joined(notes.reverse(), task === "state" ? STATE : LINES);
    last = { notes, text: written.text };
    return standIn(written, tokens);
  };
}
