import { isFixed, isRequest, type PromptBlock, revised } from "./prompt-block";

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

/** Ids count up from 0 and down from -1. Taken in turns they index an array, which is much quicker than a map. */
const slotOf = (id: number) => (id < 0 ? -2 * id - 1 : 2 * id);

/** A prompt as it changes from call to call. A change costs time for the blocks from its position on, and no others. */
export class Prompt {
  /** In order of step. */
  readonly blocks: PromptBlock[] = [];
  /** The step at which the newest request arrived. */
  turnStep = 0;
  /** The tokens before each position, up to the end. What lies past that is stale. */
  private readonly starts: number[] = [0];
  /** By the slot of a block's id: its position plus one, or 0 if it is not in the prompt. */
  private places = new Int32Array(16);
  private readonly reasoningById = new Map<number, PromptBlock>();
  private changedAt = Number.POSITIVE_INFINITY;

  constructor(private readonly observers: readonly PromptObserver[] = []) {}

  /** Makes an empty prompt the same as another. Its observers hear nothing of it. */
  copy(other: Prompt): void {
    for (const block of other.blocks) this.push(block);
    for (const [id, block] of other.reasoningById) this.reasoningById.set(id, block);
    this.turnStep = other.turnStep;
    this.changedAt = other.changedAt;
  }

  get length(): number {
    return this.blocks.length;
  }

  get tokens(): number {
    return this.starts[this.blocks.length] ?? 0;
  }

  /** How many blocks the system prompt and the tool definitions take at the start. */
  get fixedLength(): number {
    let length = 0;
    while (length < this.length && isFixed(this.blocks[length] as PromptBlock)) length++;
    return length;
  }

  get fixedTokens(): number {
    return this.tokensBefore(this.fixedLength);
  }

  reasoning(): PromptBlock[] {
    return [...this.reasoningById.values()];
  }

  tokensBefore(position: number): number {
    // biome-ignore lint/complexity/useMathMinMax: `position` may be Infinity, which would make the index a float in the replay's inner loop
    return this.starts[position < this.length ? position : this.length] ?? 0;
  }

  positionOf(id: number): number | undefined {
    const slot = slotOf(id);
    const place = slot < this.places.length ? this.places[slot] : 0;
    return place ? place - 1 : undefined;
  }

  get(id: number): PromptBlock | undefined {
    const position = this.positionOf(id);
    return position === undefined ? undefined : this.blocks[position];
  }

  /** The position of the first block of this step or a later one. */
  startOfStep(step: number): number {
    return this.search((position) => (this.blocks[position]?.step ?? 0) >= step);
  }

  /** The position of the block that holds this token. */
  positionAtToken(token: number): number {
    return this.search((position) => (this.starts[position + 1] ?? 0) > token);
  }

  append(blocks: readonly PromptBlock[]): void {
    for (const block of blocks) this.add(block);
  }

  add(block: PromptBlock): void {
    if (isRequest(block)) this.turnStep = block.step;
    this.push(block);
    this.enter(block);
  }

  /** Ids that are not in the prompt are passed over. Returns the first position that changed. */
  splice(splices: readonly PromptSplice[]): number {
    const { blocks } = this;
    const { length } = blocks;
    const inserts: { at: number; insert: readonly PromptBlock[] }[] = [];
    let from = length;
    let last = 0;
    let isInOrder = true;
    for (let index = 0; index < splices.length; index++) {
      const { remove, insert, before } = splices[index] as PromptSplice;
      let at = length;
      for (let id = 0; id < remove.length; id++) at = Math.min(at, this.positionOf(remove[id] as number) ?? at);
      from = Math.min(from, at);
      if (before !== undefined) at = before === "end" ? length : (this.positionOf(before) ?? at);
      from = Math.min(from, at);
      if (insert.length === 0) continue;
      isInOrder &&= at >= last;
      last = at;
      inserts.push({ at, insert });
    }
    if (from === length && inserts.length === 0) return from;
    if (!isInOrder) inserts.sort((a, b) => a.at - b.at);

    const tail = blocks.slice(from);
    // An inserted block joins the step whose place it takes, which keeps the prompt in order of step.
    const lastStep = blocks.at(-1)?.step ?? 0;
    const gone = this.takeOut(splices, tail);
    while (blocks.length > from) blocks.pop();
    let offset = 0;
    for (const { at, insert } of inserts) {
      for (; from + offset < at; offset++) if (!gone[offset]) this.push(tail[offset] as PromptBlock);
      this.insert(insert, offset < tail.length ? (tail[offset] as PromptBlock).step : lastStep);
    }
    for (; offset < tail.length; offset++) if (!gone[offset]) this.push(tail[offset] as PromptBlock);
    if (tail.length > 0) this.changedAt = Math.min(this.changedAt, from);
    return from;
  }

  /** Corrects sizes. The text stays the same, so this is no change as far as a cache can tell. */
  resize(sizes: readonly { id: number; tokens: number }[]): void {
    if (sizes.length === 0) return;
    const { changedAt } = this;
    const splices = sizes.flatMap(({ id, tokens }) => {
      const block = this.get(id);
      return block && tokens < block.tokens ? [{ remove: [id], insert: [revised(block, { tokens })] }] : [];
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

  /** Gives, for each block of the tail, whether it has left. */
  private takeOut(splices: readonly PromptSplice[], tail: PromptBlock[]): boolean[] {
    const { places } = this;
    for (const { remove } of splices)
      for (let id = 0; id < remove.length; id++) places[slotOf(remove[id] as number)] = 0;
    const gone: boolean[] = [];
    for (const block of tail) {
      const hasLeft = places[slotOf(block.id)] === 0;
      if (hasLeft) this.leave(block);
      gone.push(hasLeft);
    }
    return gone;
  }

  private insert(blocks: readonly PromptBlock[], step: number): void {
    for (const block of blocks) {
      const placed = block.step === step ? block : revised(block, { step });
      this.push(placed);
      this.enter(placed);
    }
  }

  private push(block: PromptBlock): void {
    const slot = slotOf(block.id);
    if (slot >= this.places.length) {
      const places = new Int32Array(2 * slot);
      places.set(this.places);
      this.places = places;
    }
    this.places[slot] = this.length + 1;
    this.starts[this.length + 1] = this.tokens + block.tokens;
    this.blocks.push(block);
  }

  private enter(block: PromptBlock): void {
    if (block.kind === "reasoning") this.reasoningById.set(block.id, block);
    for (const observer of this.observers) observer.entered(block);
  }

  private leave(block: PromptBlock): void {
    if (block.kind === "reasoning") this.reasoningById.delete(block.id);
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
