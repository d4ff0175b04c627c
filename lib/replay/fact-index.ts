import { factsHeld, factsUsed } from "@/lib/trace/facts";
import type { PromptObserver } from "@/lib/trace/prompt";
import type { PromptBlock } from "@/lib/trace/prompt-block";
import type { SizedThread } from "@/lib/trace/sized";

/** Numbers the facts that a thread's tool calls use, and finds them in its blocks. Each text is searched once. */
export class FactIndex {
  readonly facts: string[] = [];
  /** For each call, the facts that its tool calls use. */
  readonly used: number[][];
  private readonly ids = new Map<string, number>();
  private readonly inBlock = new Map<number | string, number[]>();

  constructor(thread: SizedThread) {
    this.used = thread.calls.map(({ actions }) =>
      [...new Set(actions.flatMap((action) => [...factsUsed(action)]))].map((fact) => this.idOf(fact)),
    );
  }

  heldBy(block: PromptBlock): readonly number[] {
    if (block.standIn || block.form === "masked" || block.text === "") return [];
    const key = block.form === undefined ? block.id : block.text;
    let held = this.inBlock.get(key);
    if (!held) {
      const found = new Set<number>();
      factsHeld(block.text, (fact) => {
        const id = this.ids.get(fact);
        if (id !== undefined) found.add(id);
      });
      held = [...found];
      this.inBlock.set(key, held);
    }
    return held;
  }

  private idOf(fact: string): number {
    const id = this.ids.get(fact) ?? this.facts.push(fact) - 1;
    this.ids.set(fact, id);
    return id;
  }
}

/** Follows which facts a prompt holds as blocks come and go. */
export class Holdings implements PromptObserver {
  private readonly holders: Int32Array;
  private readonly standIns = new Set<PromptBlock>();

  constructor(private readonly index: FactIndex) {
    this.holders = new Int32Array(index.facts.length);
  }

  entered(block: PromptBlock): void {
    if (block.standIn) this.standIns.add(block);
    this.count(block, 1);
  }

  left(block: PromptBlock): void {
    this.standIns.delete(block);
    this.count(block, -1);
  }

  holds(fact: number): boolean {
    return (this.holders[fact] ?? 0) > 0;
  }

  /** Whether the offline writer's text has the fact. That earns no retention. */
  assumes(fact: number): boolean {
    const text = this.index.facts[fact] ?? "";
    for (const block of this.standIns) if (block.text.includes(text)) return true;
    return false;
  }

  private count(block: PromptBlock, change: number): void {
    for (const fact of this.index.heldBy(block)) this.holders[fact] = (this.holders[fact] ?? 0) + change;
  }
}
