import { type PromptBlock, promptBlock } from "@/lib/engine/trace/prompt-block";
import type { Piece } from "./history";

/** A strategy's prompt with every pinned piece in it, ahead of any text that was written for its place. */
export function withPinned(blocks: readonly PromptBlock[], pieces: readonly Piece[]): PromptBlock[] {
  const all = blocks.filter(({ id }) => !pieces[id]?.pinned);
  for (const [id, { pinned, draft, step }] of pieces.entries()) {
    if (!pinned) continue;
    const at = all.findLastIndex((block) => block.id >= 0 && block.id < id) + 1;
    all.splice(at, 0, promptBlock({ id, kind: draft.kind, text: draft.text, tokens: 0, step }));
  }
  return all;
}
