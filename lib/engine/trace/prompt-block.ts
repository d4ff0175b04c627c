import type { Block, BlockKind } from "./types";

/**
 * Beside the kinds that a log shows: `prefix` is the unlogged system prompt and tool definitions, and `residue` is the
 * rest of a step's recorded growth.
 */
export type PromptBlockKind = BlockKind | "prefix" | "residue";

/** A block with its size in the provider's tokens. It keeps its id when it is masked or shortened. */
export interface PromptBlock extends Omit<Block, "kind" | "tokens"> {
  id: number;
  kind: PromptBlockKind;
  tokens: number;
  /** The first call whose prompt could hold it. Step 0 is the opening; each later one is a reply and what followed. */
  step: number;
  /** What a strategy did to it. */
  form?: "masked" | "truncated" | "pruned" | "written" | "refetched";
  /** What it was pruned from, so that it can be pruned again at another rate. */
  unpruned?: PromptBlock;
  /** Its content is another block's: `head` characters of the start, and `tail` of the end. */
  part?: { of: PromptBlock; head: number; tail: number };
  /** The name by which the model can ask for its original text. */
  recallId?: string;
  /** The offline writer made this text, so it proves nothing about what a model would have kept. */
  standIn?: true;
}

/**
 * A copy of a block, with some fields changed. Every block made here has the same fields in the same order, and V8
 * reads objects of one shape several times faster than those that a spread makes. A new text takes the place of all
 * that was known of the old one.
 */
export function revised(
  block: PromptBlock,
  changes: Partial<Pick<PromptBlock, "text" | "figures" | "part" | "tokens" | "step" | "form" | "recallId">>,
): PromptBlock {
  const isRewritten = changes.text !== undefined;
  return {
    id: block.id,
    kind: block.kind,
    text: changes.text ?? block.text,
    figures: isRewritten ? undefined : (changes.figures ?? block.figures),
    part: changes.part ?? (isRewritten ? undefined : block.part),
    tokens: changes.tokens ?? block.tokens,
    step: changes.step ?? block.step,
    form: changes.form ?? block.form,
    tool: block.tool,
    answers: block.answers,
    sealed: block.sealed,
    injected: block.injected,
    lists: block.lists,
    unpruned: block.unpruned,
    recallId: changes.recallId ?? block.recallId,
    standIn: block.standIn,
  };
}

export const promptBlock = (fields: PromptBlock) => revised(fields, {});

export function isReply(block: PromptBlock): boolean {
  return block.kind === "reasoning" || block.kind === "text" || block.kind === "tool-call";
}

/** The system prompt and the tool definitions, which nothing removes. */
export function isFixed(block: PromptBlock): boolean {
  return block.step === 0 && (block.kind === "prefix" || block.kind === "system" || block.kind === "tools");
}

/** Something that a person asked for. It starts a turn. */
export function isRequest(block: Pick<PromptBlock, "kind" | "injected">): boolean {
  return block.kind === "user" && !block.injected;
}

export function totalTokens(blocks: readonly PromptBlock[]): number {
  let tokens = 0;
  for (const block of blocks) tokens += block.tokens;
  return tokens;
}
