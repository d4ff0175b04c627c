import { isFixed, isRequest, type PromptBlock } from "./prompt-block";

/** Takes blocks out and puts others before `before`, else where the first of them stood, else at the end. */
export interface PromptSplice {
  remove: readonly number[];
  insert: readonly PromptBlock[];
  before?: number | "end";
}

export interface PromptObserver {
  entered(block: PromptBlock): void;
  left(block: PromptBlock): void;
}

/** What a strategy may know of the prompt. */
export type ReadonlyPrompt = Readonly<
  Pick<Prompt, "tokens" | "length" | "turnStep" | "tokensBefore" | "startOfStep" | "positionOf" | "reasoning">
> & { readonly blocks: readonly PromptBlock[] };

/** A prompt as it changes from call to call. A change costs time for the blocks from its position on, and no others. */
export class Prompt {
  /** In order of step. */
  readonly blocks: PromptBlock[] = [];
  /** The step at which the newest request arrived. */
  turnStep = 0;
  private readonly ends: number[] = [];
  private readonly positions = new Map<number, number>();
  private readonly reasoningById = new Map<number, PromptBlock>();
  private changedAt = Number.POSITIVE_INFINITY;

  constructor(private readonly observers: readonly PromptObserver[] = []) {}

  get length(): number {
    return this.blocks.length;
  }

  get tokens(): number {
    return this.ends.at(-1) ?? 0;
  }

  /** How many blocks the system prompt and the tool definitions take at the start. */
  get fixedLength(): number {
    const first = this.blocks.findIndex((block) => !isFixed(block));
    return first < 0 ? this.length : first;
  }

  reasoning(): PromptBlock[] {
    return [...this.reasoningById.values()];
  }

  tokensBefore(position: number): number {
    return this.ends[Math.min(position, this.length) - 1] ?? 0;
  }

  positionOf(id: number): number | undefined {
    return this.positions.get(id);
  }

  get(id: number): PromptBlock | undefined {
    return this.blocks[this.positions.get(id) ?? -1];
  }

  /** The position of the first block of this step or a later one. */
  startOfStep(step: number): number {
    return this.search((position) => (this.blocks[position]?.step ?? 0) >= step);
  }

  /** The position of the block that holds this token. */
  positionAtToken(token: number): number {
    return this.search((position) => (this.ends[position] ?? 0) > token);
  }

  append(blocks: readonly PromptBlock[]): void {
    for (const block of blocks) {
      if (isRequest(block)) this.turnStep = block.step;
      this.push(block);
      this.enter(block);
    }
  }

  /** Ids that are not in the prompt are passed over. Returns the first position that changed. */
  splice(splices: readonly PromptSplice[]): number {
    const removed = new Set<number>();
    const inserts = new Map<number, PromptBlock[]>();
    let from = this.length;
    for (const { remove, insert, before } of splices) {
      let at = this.length;
      for (const id of remove) {
        removed.add(id);
        at = Math.min(at, this.positions.get(id) ?? at);
      }
      from = Math.min(from, at);
      if (before !== undefined) at = before === "end" ? this.length : (this.positions.get(before) ?? at);
      from = Math.min(from, at);
      inserts.set(at, [...(inserts.get(at) ?? []), ...insert]);
    }

    const tail = this.blocks.splice(from);
    this.ends.length = from;
    for (const block of tail) if (removed.has(block.id)) this.leave(block);
    for (let offset = 0; offset <= tail.length; offset++) {
      const block = tail[offset];
      // An inserted block joins the step whose place it takes, which keeps the prompt in order of step.
      const step = (block ?? tail.at(-1) ?? this.blocks.at(-1))?.step ?? 0;
      for (const inserted of inserts.get(from + offset) ?? []) {
        const placed = inserted.step === step ? inserted : { ...inserted, step };
        this.push(placed);
        this.enter(placed);
      }
      if (block && !removed.has(block.id)) this.push(block);
    }
    if (tail.length > 0) this.changedAt = Math.min(this.changedAt, from);
    return from;
  }

  /** Corrects sizes. The text stays the same, so this is no change as far as a cache can tell. */
  resize(sizes: readonly { id: number; tokens: number }[]): void {
    const { changedAt } = this;
    const splices = sizes.flatMap(({ id, tokens }) => {
      const block = this.get(id);
      return block && tokens < block.tokens ? [{ remove: [id], insert: [{ ...block, tokens }] }] : [];
    });
    this.splice(splices);
    this.changedAt = changedAt;
  }

  /** The first position that changed since this was last asked; infinite if blocks were only appended. */
  takeChange(): number {
    const { changedAt } = this;
    this.changedAt = Number.POSITIVE_INFINITY;
    return changedAt;
  }

  private push(block: PromptBlock): void {
    this.positions.set(block.id, this.length);
    this.ends.push(this.tokens + block.tokens);
    this.blocks.push(block);
  }

  private enter(block: PromptBlock): void {
    if (block.kind === "reasoning") this.reasoningById.set(block.id, block);
    for (const observer of this.observers) observer.entered(block);
  }

  private leave(block: PromptBlock): void {
    this.positions.delete(block.id);
    this.reasoningById.delete(block.id);
    for (const observer of this.observers) observer.left(block);
  }

  private search(isAtOrPast: (position: number) => boolean): number {
    let low = 0;
    let high = this.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (isAtOrPast(middle)) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
