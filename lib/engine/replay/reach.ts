import { mentions } from "@/lib/engine/trace/content/held";
import type { Prompt, PromptObserver } from "@/lib/engine/trace/prompt";
import type { PromptBlock } from "@/lib/engine/trace/prompt-block";
import { type FactIndex, Holdings } from "./fact-index";

/** A fact that a call used and that its recorded prompt held. */
export interface Need {
  fact: number;
  lastSeenIn: PromptBlock;
}

/** It says no more than the recorded block with its id did. */
function isRecorded({ id, form, part }: PromptBlock): boolean {
  return form === undefined || form === "masked" || (part?.of.id === id && part.of.form === undefined);
}

/**
 * The facts within reach in a strategy's prompt. Blocks hold many more facts than calls need, so a need is looked for
 * in the recorded blocks that had it, and only the blocks that a replay adds are followed as they come and go.
 */
export class Reach implements PromptObserver {
  private readonly added: Holdings;
  /** With what has been looked for in each, and whether it was found. */
  private readonly standIns = new Map<PromptBlock, Map<number, boolean> | null>();

  constructor(private readonly index: FactIndex) {
    this.added = new Holdings(index);
  }

  copy(other: Reach): void {
    this.added.copy(other.added);
    for (const [block, answers] of other.standIns) this.standIns.set(block, answers);
  }

  entered(block: PromptBlock): void {
    if (block.standIn) this.standIns.set(block, null);
    else if (!isRecorded(block)) this.added.entered(block);
  }

  left(block: PromptBlock): void {
    if (block.standIn) this.standIns.delete(block);
    else if (!isRecorded(block)) this.added.left(block);
  }

  holds({ fact, lastSeenIn }: Need, prompt: Prompt, step: number): boolean {
    if (prompt.get(lastSeenIn.id) === lastSeenIn || this.added.holds(fact)) return true;
    let cut: PromptBlock[] | undefined;
    for (const holder of this.index.holdersOf(fact)) {
      if (holder.step > step) break;
      const block = prompt.get(holder.id);
      if (!block || block.form === "masked" || !isRecorded(block)) continue;
      if (block.form === undefined) return true;
      cut ??= [];
      cut.push(block);
    }
    // It takes another search of a text to tell what a cut has left.
    return cut?.some((block) => this.index.heldBy(block).includes(fact)) ?? false;
  }

  /** Whether the offline writer's text has the fact. That earns no retention. */
  assumes(fact: number): boolean {
    for (const [block, known] of this.standIns) {
      const answers = known ?? new Map<number, boolean>();
      const isThere = answers.get(fact) ?? mentions(block, this.index.facts[fact] ?? "");
      this.standIns.set(block, answers.set(fact, isThere));
      if (isThere) return true;
    }
    return false;
  }
}
