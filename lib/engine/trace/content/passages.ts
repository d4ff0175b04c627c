import type { Content } from "./block";

// A compaction's call and the summary that it wrote can be in different files, and only their words relate them.

const BREAK = /[\n<>]|(?<=[.:?!])\s/;

/** The sentences of what a compaction's call wrote. */
export function passagesOf({ text, figures }: Content): string[] {
  if (figures) return figures.passages ?? [];
  return text.split(BREAK).flatMap((passage) => passage.trim() || []);
}

/** The sentence in the middle of a summary, since agents put a preamble around one. */
export function middleOf(block: Content): string | undefined {
  if (block.figures) return block.figures.middle;
  const passages = passagesOf(block);
  let left = passages.reduce((chars, { length }) => chars + length, 0) / 2;
  return passages.find(({ length }) => {
    left -= length;
    return left < 0;
  });
}
