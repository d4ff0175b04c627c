import type { PromptBlock, PromptBlockKind } from "@/lib/engine/trace/prompt-block";

/** What a prompt is made of, as a reader would divide it. */
export const PARTS = ["setup", "summary", "user", "text", "reasoning", "call", "result", "residue"] as const;
export type Part = (typeof PARTS)[number];

const PART_OF: Record<PromptBlockKind, Part> = {
  prefix: "setup",
  system: "setup",
  tools: "setup",
  summary: "summary",
  state: "summary",
  user: "user",
  text: "text",
  reasoning: "reasoning",
  "tool-call": "call",
  "tool-result": "result",
  image: "result",
  residue: "residue",
};

export function partOf({ kind, answers }: Pick<PromptBlock, "kind" | "answers">): Part {
  return kind === "image" && answers === undefined ? "user" : PART_OF[kind];
}

export function noParts(): Record<Part, number> {
  return { setup: 0, summary: 0, user: 0, text: 0, reasoning: 0, call: 0, result: 0, residue: 0 };
}

const PREVIEW_CHARS = 160;

/** A block as a page gets it: the start of its text, on one line. */
export interface BlockPreview extends Pick<PromptBlock, "id" | "kind" | "tool" | "sealed" | "injected" | "standIn"> {
  preview: string;
  /** The length of a text that was not kept. */
  lostChars?: number;
}

export function previewOf(block: Omit<PromptBlock, "tokens" | "step">): BlockPreview {
  const { id, kind, tool, sealed, injected, standIn, text, figures } = block;
  const start = text.trimStart().slice(0, PREVIEW_CHARS * 4);
  const preview = start.replace(/\s+/g, " ").slice(0, PREVIEW_CHARS).toWellFormed();
  return { id, kind, tool, sealed, injected, standIn, preview, lostChars: figures?.chars };
}
