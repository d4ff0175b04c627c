import { type PromptBlock, revised } from "../prompt-block";
import type { Block, Trace } from "../types";

// The engine learns what a block says only through this folder, which answers alike from its text and from its figures.

export type Content = Pick<Block, "text" | "figures">;

export const charsOf = ({ text, figures }: Content) => figures?.chars ?? text.length;

/** Equal for two blocks of a thread that say the same. */
export const identityOf = ({ text, figures }: Content) => figures?.hash ?? text;

/** Whether any of its threads has figures in place of text. */
export const lacksText = ({ threads }: Pick<Trace, "threads">) => threads.some(({ hashedWith }) => hashedWith);

/** How much of its text a trace still has. Null if it never had any, as with telemetry. */
export function keptTextOf(trace: Pick<Trace, "threads">): "all" | "some" | "none" | null {
  const holds = trace.threads.some(({ blocks }) => blocks.some(({ text }) => text !== ""));
  if (lacksText(trace)) return holds ? "some" : "none";
  return holds ? "all" : null;
}

/** For a block that carries another's content under a new kind or id. */
export const allOf = (block: PromptBlock) => block.part ?? { of: block, head: Infinity, tail: 0 };

/** Leaves `head` characters of its start and `tail` of its end, with `gap` between them. */
export function withEnds(block: PromptBlock, head: number, gap: string, tail: number, tokens: number): PromptBlock {
  const { text, figures, part } = block;
  const kept = {
    of: part?.of ?? block,
    head: Math.min(head, part?.head ?? head),
    tail: part && part.head !== Infinity ? Math.min(tail, part.tail) : tail,
  };
  const form = "truncated";
  if (figures) {
    const chars = Math.min(head, figures.chars) + gap.length + tail;
    return revised(block, { tokens, form, part: kept, figures: { ...figures, chars } });
  }
  // Mending the joined text would copy it, and a replay seldom reads it.
  const ends = text.slice(0, head).toWellFormed() + gap + text.slice(text.length - tail).toWellFormed();
  return revised(block, { tokens, form, part: kept, text: ends });
}

/** Adds words of our own, which hold no fact. */
export function withEnding(block: PromptBlock, ending: string, tokens: number): PromptBlock {
  const { text, figures, part } = block;
  if (!figures) return revised(block, { text: text + ending, tokens, part });
  return revised(block, { figures: { ...figures, chars: figures.chars + ending.length }, tokens });
}
