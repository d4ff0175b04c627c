import type { CacheRule } from "@/lib/engine/trace/model-rules";
import type { Prompt } from "@/lib/engine/trace/prompt";
import { isReply, type PromptBlock } from "@/lib/engine/trace/prompt-block";

/** Whether a block takes a place of its own in the provider's look-back. */
function takesPosition(block: PromptBlock, previous: PromptBlock | undefined, unit: "block" | "message"): boolean {
  if (block.kind === "residue" || block.kind === "prefix") return false;
  if (unit === "message") return !isReply(block) && (!previous || isReply(previous));
  return !(block.kind === previous?.kind && (block.kind === "tool-call" || block.kind === "tool-result"));
}

/**
 * What a provider holds of one conversation. Positions are prefix lengths, in blocks. An edit destroys every entry
 * that reaches past it, so all entries are prefixes of the current prompt and one value for each length describes them.
 */
export class PromptCache {
  /** The setting under which each was written, as its place among those seen plus one. The rest are 0. */
  private entries = new Int32Array(16);
  private longest = 0;
  private settings = [""];
  private setting = 1;
  private sentLength = 0;
  private intactLength = 0;
  private lastUsedAt: number | null = null;

  constructor(private readonly rule: CacheRule) {}

  clone(): PromptCache {
    return Object.assign(new PromptCache(this.rule), this, { entries: this.entries.slice() });
  }

  /** The prompt changed at this position. */
  invalidate(position: number): void {
    this.intactLength = Math.min(this.intactLength, position);
    for (; this.longest > position; this.longest--) this.entries[this.longest] = 0;
  }

  /** Requests that differ in how the model is to reason share only their fixed prefix. */
  useSetting(name: string, fixedLength: number): void {
    if (name === this.settings[this.setting - 1]) return;
    if (!this.settings.includes(name)) this.settings = [...this.settings, name];
    this.setting = this.settings.indexOf(name) + 1;
    this.intactLength = Math.min(this.intactLength, fixedLength);
    if (this.entries[fixedLength]) this.mark(fixedLength);
  }

  hasExpired(at: number | null, ttlSeconds: number): boolean {
    return at !== null && this.lastUsedAt !== null && at - this.lastUsedAt > ttlSeconds * 1000;
  }

  clear(): void {
    this.invalidate(0);
    this.entries[0] = 0;
  }

  /** The tokens that a request would read. */
  read(prompt: Prompt, breakpoints: readonly number[]): number {
    const { rule } = this;
    let tokens: number;
    if (rule.regime === "breakpoint") {
      let hit = 0;
      for (const length of breakpoints)
        hit = Math.max(hit, this.lookBack(prompt, length, rule.lookBack, rule.lookBackUnit));
      tokens = prompt.tokensBefore(hit);
    } else {
      const shared = this.sharedLength(prompt, rule.includesReply);
      const whole = rule.regime === "interval" || shared >= this.sentLength;
      tokens = prompt.tokensBefore(whole ? shared : Math.max(0, this.entries.lastIndexOf(this.setting, shared)));
      tokens -= tokens % rule.stepTokens;
    }
    return tokens < rule.minTokens ? 0 : tokens;
  }

  /** Notes a request. Returns the tokens up to its last breakpoint, which are billed as a write unless they were read. */
  store(prompt: Prompt, breakpoints: readonly number[], at: number | null): number {
    const { rule } = this;
    // A stored-unit cache also keeps the common prefix that it notices on a miss, for the request after this one.
    const lengths =
      rule.regime === "breakpoint" ? breakpoints : [Math.min(this.intactLength, this.sentLength), prompt.length];
    let longest = 0;
    for (const length of lengths) {
      if (prompt.tokensBefore(length) < rule.minTokens) continue;
      this.mark(length);
      longest = Math.max(longest, length);
    }
    this.sentLength = prompt.length;
    this.intactLength = Number.POSITIVE_INFINITY;
    this.lastUsedAt = at ?? this.lastUsedAt;
    return rule.regime === "breakpoint" ? prompt.tokensBefore(longest) : 0;
  }

  /** Notes a request that no log shows, sent some time after the last one with a breakpoint at this length. */
  warm(length: number, afterSeconds: number): void {
    this.mark(length);
    if (this.lastUsedAt !== null) this.lastUsedAt += afterSeconds * 1000;
  }

  private mark(length: number): void {
    if (length >= this.entries.length) {
      const entries = new Int32Array(2 * length);
      entries.set(this.entries);
      this.entries = entries;
    }
    this.entries[length] = this.setting;
    if (length > this.longest) this.longest = length;
  }

  private lookBack(prompt: Prompt, breakpoint: number, positions: number, unit: "block" | "message"): number {
    let passed = 0;
    for (let length = breakpoint; length > 0 && passed < positions; length--) {
      if (length <= this.longest && this.entries[length] === this.setting) return length;
      const block = prompt.blocks[length - 1];
      if (block && takesPosition(block, length > 1 ? prompt.blocks[length - 2] : undefined, unit)) passed++;
    }
    return 0;
  }

  /** How much of the last request, and of the reply to it, the prompt still starts with. */
  private sharedLength(prompt: Prompt, includesReply: boolean): number {
    let length = this.sentLength;
    while (includesReply && length < this.intactLength) {
      const block = prompt.blocks[length];
      if (!block || !isReply(block)) break;
      length++;
    }
    return Math.min(length, this.intactLength);
  }
}
