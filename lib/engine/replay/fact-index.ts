import { entryOf } from "@/lib/engine/lists";
import { identityOf } from "@/lib/engine/trace/content/block";
import { factsIn, factsUsedBy, placedFactsIn } from "@/lib/engine/trace/content/held";
import type { PromptObserver } from "@/lib/engine/trace/prompt";
import type { PromptBlock } from "@/lib/engine/trace/prompt-block";
import type { SizedThread } from "@/lib/engine/trace/sized";
import type { PlacedFact } from "@/lib/engine/trace/types";
import { Wanted } from "@/lib/engine/trace/wanted";

type Part = NonNullable<PromptBlock["part"]>;

const NONE: readonly number[] = [];

/** Numbers the facts that a thread's tool calls use, and finds them in its blocks. Each text is searched once. */
export class FactIndex {
  readonly facts: string[] = [];
  /** For each call, the facts that its tool calls use. */
  readonly used: number[][];
  private readonly ids = new Map<string, number>();
  private readonly wanted: Wanted;
  /** By id, for blocks as they were recorded. */
  private readonly inBlock: (readonly number[] | undefined)[];
  private readonly inText = new Map<string, readonly number[]>();
  private readonly places = new Map<string, PlacedFact[]>();
  private readonly inPart = new WeakMap<Part, readonly number[]>();
  private holders: PromptBlock[][] | undefined;

  constructor(private readonly thread: SizedThread) {
    this.inBlock = Array.from({ length: thread.nextId });
    this.used = thread.calls.map(({ actions }) =>
      this.idsOf([...new Set(actions.flatMap((action) => [...factsUsedBy(action)]))]),
    );
    this.wanted = new Wanted(this.facts);
  }

  heldBy(block: PromptBlock): readonly number[] {
    if (this.facts.length === 0) return NONE;
    const { id, form, part } = block;
    if (block.standIn || form === "masked") return NONE;
    if (part) return part.head === Infinity ? this.heldBy(part.of) : this.heldInPart(part);
    if (form !== undefined) return this.heldIn(block);
    this.inBlock[id] ??= this.heldIn(block);
    return this.inBlock[id];
  }

  /** The recorded blocks that hold a fact, in the order of their steps. */
  holdersOf(fact: number): PromptBlock[] {
    this.holders ??= this.findHolders();
    return this.holders[fact] as PromptBlock[];
  }

  private findHolders(): PromptBlock[][] {
    const holders = this.facts.map((): PromptBlock[] => []);
    for (const { added, events } of this.thread.calls) {
      const inserted = events.flatMap(({ splices }) => splices.flatMap(({ insert }) => insert));
      for (const block of [...added, ...inserted]) for (const fact of this.heldBy(block)) holders[fact]?.push(block);
    }
    return holders;
  }

  private heldIn(block: PromptBlock): readonly number[] {
    return entryOf(this.inText, identityOf(block), () => this.idsOf(factsIn(block, this.wanted)));
  }

  private heldInPart(part: Part): readonly number[] {
    const known = this.inPart.get(part);
    if (known) return known;
    const inWhole = () => this.heldIn(part.of).map((id) => this.facts[id] as string);
    const places = entryOf(this.places, identityOf(part.of), () => placedFactsIn(part.of, this.wanted, inWhole()));
    const held = this.idsOf(
      places.flatMap(([fact, head, tail]) => (head <= part.head || tail <= part.tail ? fact : [])),
    );
    this.inPart.set(part, held);
    return held;
  }

  /** `map` gives arrays of several kinds, and each new kind would have V8 compile the replay's inner loop again. */
  private idsOf(facts: string[]): number[] {
    const ids: number[] = [];
    for (const fact of facts) ids.push(this.idOf(fact));
    return ids;
  }

  private idOf(fact: string): number {
    return entryOf(this.ids, fact, () => this.facts.push(fact) - 1);
  }
}

/** Follows which facts a prompt holds as blocks come and go. */
export class Holdings implements PromptObserver {
  private readonly holders: Int32Array;

  constructor(private readonly index: FactIndex) {
    this.holders = new Int32Array(index.facts.length);
  }

  copy(other: Holdings): void {
    this.holders.set(other.holders);
  }

  entered(block: PromptBlock): void {
    this.count(block, 1);
  }

  left(block: PromptBlock): void {
    this.count(block, -1);
  }

  holds(fact: number): boolean {
    return (this.holders[fact] ?? 0) > 0;
  }

  private count(block: PromptBlock, change: number): void {
    const { holders } = this;
    const facts = this.index.heldBy(block);
    for (let at = 0; at < facts.length; at++) (holders[facts[at] as number] as number) += change;
  }
}
