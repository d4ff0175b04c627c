import { isFixed, type PromptBlock, totalTokens } from "./prompt-block";

/** Scales blocks down, in place, until they fit the room. Returns the room that is left. */
export function fitInto(blocks: readonly PromptBlock[], room: number): number {
  const wanted = totalTokens(blocks);
  if (wanted <= room) return room - wanted;
  let passed = 0;
  let given = 0;
  for (const block of blocks) {
    passed += block.tokens;
    block.tokens = Math.round((passed * room) / wanted) - given;
    given += block.tokens;
  }
  return 0;
}

/**
 * New sizes that take some tokens out of a prompt when the log does not say which left. Hidden tokens go first, newest
 * first; then the history, oldest first, as agents prune it; the fixed prefix goes last.
 */
export function shrinkBy(blocks: readonly PromptBlock[], tokens: number): { id: number; tokens: number }[] {
  const sizes: { id: number; tokens: number }[] = [];
  let left = tokens;
  const take = (block: PromptBlock) => {
    const taken = Math.min(left, block.tokens);
    if (taken > 0) sizes.push({ id: block.id, tokens: block.tokens - taken });
    left -= taken;
    return left === 0;
  };
  const isHidden = (block: PromptBlock) => block.kind === "residue" || block.sealed === true;
  if (blocks.findLast((block) => isHidden(block) && take(block))) return sizes;
  if (blocks.some((block) => !isHidden(block) && !isFixed(block) && take(block))) return sizes;
  blocks.some((block) => isFixed(block) && take(block));
  return sizes;
}
