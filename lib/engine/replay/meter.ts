import { PromptCache } from "@/lib/engine/billing/cache";
import type { RateCard } from "@/lib/engine/billing/rates";
import { type CacheRule, type ModelRules, modelRules } from "@/lib/engine/trace/model-rules";
import type { Prompt } from "@/lib/engine/trace/prompt";
import { isReply, type PromptBlock } from "@/lib/engine/trace/prompt-block";
import type { Usage } from "@/lib/engine/trace/usage";
import { type Habits, NO_HABITS } from "./habits";
import { type Luck, type Prediction, readWithLuck } from "./luck";
import { type Served, servedAlike } from "./service";

/** The conditions under which one call is billed. */
export interface Terms {
  model: string | null;
  at: number | null;
  rules: ModelRules;
  card: RateCard | null;
  /** Null where the cache is switched off or no rule is known. */
  cache: CacheRule | null;
  longLifetime: boolean;
  /** Whether the lifetime is the one that the recorded call had. */
  lifetime: "recorded" | "shorter" | "longer";
  habits: Habits;
  luck: Luck | null;
  /** The billed model's tokens for each token of the recorded one. */
  tokenFactor: number;
  served?: Served;
}

/** A call to a model as its rules describe it, before anything is known of how its cache fared. */
export function plainTerms(
  model: string | null,
  at: number | null,
  card: RateCard | null,
  longLifetime = false,
): Terms {
  const rules = modelRules(model);
  return {
    model,
    at,
    rules,
    card,
    cache: rules.cache,
    longLifetime,
    lifetime: "recorded",
    habits: NO_HABITS,
    luck: null,
    tokenFactor: 1,
    served: undefined,
  };
}

/** A copy with some fields changed. Spreads would give terms many shapes, and slow every step that reads them. */
export function termsBut(terms: Terms, changes: Partial<Terms>): Terms {
  const { model, at, rules, card, cache, longLifetime, lifetime, habits, luck, tokenFactor, served } = terms;
  const copy = { model, at, rules, card, cache, longLifetime, lifetime, habits, luck, tokenFactor, served };
  return Object.assign(copy, changes);
}

export interface Request {
  /** Blocks after which the strategy sets a cache breakpoint. */
  breakpoints: readonly number[];
  cachesEnd: boolean;
  /** The first position at which the strategy made the prompt differ from what the recorded agent would have sent. */
  editedFrom: number;
}

/** Providers allow four breakpoints, and the fixed prefix and the end of the prompt take two. */
export const FREE_BREAKPOINTS = 2;

export const PLAIN_REQUEST: Request = { breakpoints: [], cachesEnd: true, editedFrom: Infinity };

/** How long after a turn's last request the agent usually sends the conversation again, which renews the cache. */
const RESENT_AFTER_SECONDS = 45;

/** From GPT-5.6 on, OpenAI sets a breakpoint at the end of every prompt, and none before it. */
export const marksEndItself = ({ cache }: Terms) => cache?.regime === "breakpoint" && cache.lookBackUnit === "message";

const isSummary = ({ kind }: PromptBlock) => kind === "summary";

function lastSummaryFrom({ blocks }: Prompt, from: number): PromptBlock | undefined {
  for (let at = blocks.length - 1; at >= from; at--) if (isSummary(blocks[at] as PromptBlock)) return blocks[at];
}

function hasExpired(cache: PromptCache | undefined, terms: Terms): boolean {
  if (!cache || !terms.cache) return false;
  const { ttlSeconds, longTtlSeconds = ttlSeconds } = terms.cache;
  return cache.hasExpired(terms.at, terms.longLifetime ? longTtlSeconds : ttlSeconds);
}

/** Splits each request of one conversation into uncached, read and written tokens. Each model has its own cache. */
export class Meter {
  private readonly caches = new Map<string | null, PromptCache>();
  private sentLength = 0;
  /** The last request, and how far it was cached. An agent may set its last breakpoint before the end. */
  private last = { tokens: 0, cachedTokens: 0 };
  private summaryId: number | null = null;
  private hasRestarted = false;

  constructor(private readonly prompt: Prompt) {}

  /** Takes up where the meter of an equal prompt is. */
  copy(other: Meter): void {
    const caches = new Map(Array.from(other.caches, ([model, cache]) => [model, cache.clone()]));
    Object.assign(this, other, { prompt: this.prompt, caches });
  }

  /** Takes note of what the agent did unseen. Called once a step's new blocks are in, and before any edit. */
  arrive(terms: Terms): void {
    const { prompt } = this;
    const { resent, rewritten, setting } = terms.habits;
    if (resent) this.cacheFor(terms)?.warm(prompt.blocks.findLastIndex(isReply) + 1, RESENT_AFTER_SECONDS);
    if (rewritten) this.invalidate(prompt.fixedLength);
    this.cacheFor(terms)?.useSetting(setting, prompt.fixedLength);
  }

  predict(terms: Terms, request: Request): Prediction {
    const cache = this.cacheFor(terms);
    const own = cache?.read(this.prompt, this.breakpointsOf(request)) ?? 0;
    const lapsed = hasExpired(cache, terms);
    return {
      tokens: this.withHabits(lapsed ? 0 : own, terms),
      tokensIfAlive: this.withHabits(own, terms),
      isCold: lapsed || own === 0,
      billsWrites: terms.cache?.regime === "breakpoint",
      leavesPrefixUnmarked: marksEndItself(terms),
    };
  }

  /** The usage that the rules alone expect of a plain request. */
  expect(terms: Terms, { tokens: read, billsWrites }: Prediction, output: number): Usage {
    const input = this.prompt.tokens;
    const writes = billsWrites && input >= (terms.cache?.minTokens ?? 0);
    return toUsage(terms, { input, read, written: writes ? input - read : 0, output });
  }

  /** The usage of a request that repeats the prompt beside the conversation, as one for a summary does. */
  sideRequest(terms: Terms, instructionTokens: number, output: number): Usage {
    const { tokens, tokensIfAlive } = this.predict(terms, PLAIN_REQUEST);
    const { luck } = terms;
    const found = luck?.outlived && terms.lifetime !== "shorter" ? tokensIfAlive : tokens;
    // Where the recorded call found no cache at all, this one finds none either.
    const read = luck?.read === "missed" && luck.readTokens === 0 && found <= luck.testedTokens ? 0 : found;
    const input = this.prompt.tokens + instructionTokens;
    return toUsage(terms, { input, read, written: marksEndItself(terms) ? input - read : 0, output });
  }

  /** Sends the prompt as it stands. */
  send(terms: Terms, request: Request, output: number): Usage {
    const { prompt } = this;
    const { luck } = terms;
    const cache = this.cacheFor(terms);
    const end = this.cacheableLength(terms, request);
    const breakpoints = this.breakpointsOf(request, end);
    const lapsed = hasExpired(cache, terms);
    if (lapsed && !(luck?.outlived && terms.lifetime !== "shorter")) cache?.clear();

    let read = this.withHabits(cache?.read(prompt, breakpoints) ?? 0, terms);
    const isSpoilt = request.editedFrom < this.sentLength || (lapsed && terms.lifetime === "shorter");
    if (luck) read = readWithLuck(prompt, read, luck, isSpoilt ? 0 : prompt.tokensBefore(request.editedFrom));

    const storedTokens = cache?.store(prompt, breakpoints, terms.at) ?? 0;
    const writtenUpTo = luck
      ? Math.min(prompt.tokens - luck.uncachedTokens, request.cachesEnd && end === Infinity ? Infinity : storedTokens)
      : storedTokens;
    this.sentLength = prompt.length;
    // A request that wrote nothing shows no breakpoint.
    const hasTail = terms.cache?.regime === "breakpoint" && Number.isFinite(luck?.uncachedTokens);
    this.last = { tokens: prompt.tokens, cachedTokens: hasTail ? Math.max(read, writtenUpTo) : prompt.tokens };
    this.hasRestarted = false;
    return toUsage(terms, { input: prompt.tokens, read, written: Math.max(0, writtenUpTo - read), output });
  }

  private cacheableLength({ cache, habits }: Terms, { editedFrom }: Request): number {
    if (editedFrom === Infinity || !habits.sealsSummary || cache?.regime !== "breakpoint") return Infinity;
    const position = this.prompt.blocks.findIndex((block, at) => at >= editedFrom && isSummary(block));
    return position < 0 ? Infinity : position;
  }

  /** A read that ends in the fixed prefix ends at the agent's breakpoint, and no sooner than what others keep warm. */
  private withHabits(tokens: number, { cache, habits }: Terms): number {
    const { prompt, last } = this;
    if (!cache) return tokens;
    if (tokens > prompt.fixedTokens) return tokens === last.tokens ? last.cachedTokens : tokens;
    const headTokens = this.hasRestarted ? habits.summaryHeadTokens : habits.headTokens;
    const read = Math.max(Math.min(tokens, headTokens), Math.min(habits.sharedTokens, prompt.tokens));
    return read < cache.minTokens ? 0 : read;
  }

  private invalidate(position: number): void {
    for (const cache of this.caches.values()) cache.invalidate(position);
  }

  private cacheFor({ model, cache: rule, habits }: Terms): PromptCache | undefined {
    const { prompt } = this;
    const changedAt = prompt.takeChange();
    if (changedAt < Infinity) {
      const summary = habits.restartsAtSummary && lastSummaryFrom(prompt, changedAt);
      const restarts = summary && summary.id !== this.summaryId;
      if (restarts) this.hasRestarted = true;
      if (summary) this.summaryId = summary.id;
      this.invalidate(restarts ? prompt.fixedLength : changedAt);
    }
    const cache = this.caches.get(model);
    return cache || !rule ? cache : this.caches.set(model, new PromptCache(rule)).get(model);
  }

  /** As lengths of the prompt, of which none is past `end`. */
  private breakpointsOf({ breakpoints, cachesEnd }: Request, end = Infinity): number[] {
    const { prompt } = this;
    const lengths = [prompt.fixedLength];
    for (let own = Math.max(0, breakpoints.length - FREE_BREAKPOINTS); own < breakpoints.length; own++)
      lengths.push((prompt.positionOf(breakpoints[own] as number) ?? -1) + 1);
    if (cachesEnd) lengths.push(prompt.length);
    return end === Infinity ? lengths : lengths.map((length) => Math.min(length, end));
  }
}

export function toUsage(terms: Terms, tokens: { input: number; read: number; written: number; output: number }): Usage {
  const scaled = (count: number) => Math.round(count * terms.tokenFactor);
  const cacheRead = scaled(tokens.read);
  const written = scaled(tokens.read + tokens.written) - cacheRead;
  const longShare = (terms.lifetime === "recorded" ? terms.luck?.longWriteShare : null) ?? Number(terms.longLifetime);
  const cacheWriteLong = Math.round(written * longShare);
  const usage = {
    uncached: scaled(tokens.input) - cacheRead - written,
    cacheRead,
    cacheWrite: written - cacheWriteLong,
    cacheWriteLong,
    output: scaled(tokens.output),
    reasoning: null,
  };
  return servedAlike(usage, terms.served);
}
