import type { PriceBook } from "@/lib/engine/billing/price-book";
import { costOf } from "@/lib/engine/billing/spend";
import { type CallProfile, profileThread } from "@/lib/engine/replay/profile/thread";
import { ratio } from "@/lib/engine/stats/basics";
import { receive } from "@/lib/engine/strategies/compact";
import { identityOf } from "@/lib/engine/trace/content/block";
import { Prompt } from "@/lib/engine/trace/prompt";
import { type PromptBlock, totalTokens } from "@/lib/engine/trace/prompt-block";
import { applyEvent, stripReasoning } from "@/lib/engine/trace/sized";
import type { Thread } from "@/lib/engine/trace/types";
import { type FindingKind, OVERSIZED_TOKENS } from "./report";

/** Short results, such as "OK", repeat all the time and mean nothing by it. */
const SMALLEST_DUPLICATE_TOKENS = 200;

interface Waste {
  kind: FindingKind;
  usd: number;
  /** The call itself, or the one that first sent the result at fault. */
  step: number;
  block?: number;
}

export interface Attribution {
  waste: Waste[];
  tools: Map<string, { usd: number; calls: number }>;
}

export interface AttributedCall {
  step: number;
  /** Input and output, and their cost at base rates. They are estimates where the call has no usage. */
  tokens: number;
  baseUsd: number;
  /** Divides what the call cost. It must be asked before the next call is. */
  attribute(usd: number): Attribution;
}

function withoutTiers(prices: PriceBook): PriceBook {
  return {
    ratesAt(model, at) {
      const card = prices.ratesAt(model, at);
      return card && { ...card, tiers: [] };
    },
  };
}

/**
 * Each finding takes from what the ones before it left: the long-context surcharge, then a cache miss's extra cost, then
 * second copies, then the excess of large results, and last the rest of what had been sent before.
 */
function divide(
  { step, amount, outputAmount, rereadAmount, miss }: CallProfile,
  blocks: readonly PromptBlock[],
  sent: ReadonlySet<number>,
  surchargeUsd: number,
): Attribution {
  const newTokens = totalTokens(blocks.filter(({ id }) => !sent.has(id)));
  const oldTokens = totalTokens(blocks) - newTokens;
  const missUsd = Math.min(miss?.extraAmount ?? 0, rereadAmount);
  const newRate = ratio(amount - outputAmount - rereadAmount, newTokens) ?? 0;
  const carryRate = ratio(rereadAmount - missUsd, oldTokens) ?? 0;
  const resendRate = ratio(rereadAmount, oldTokens) ?? 0;
  const tierFactor = 1 + (ratio(surchargeUsd, amount) ?? 0);

  const waste: Waste[] = [{ kind: "long-context", usd: surchargeUsd, step }];
  if (miss) waste.push({ kind: `miss-${miss.cause}`, usd: missUsd, step });
  const tools: Attribution["tools"] = new Map();
  const held = new Set<string>();
  let historyTokens = oldTokens;
  for (const block of blocks) {
    const { id, kind, tool, tokens, step: firstStep } = block;
    const isOld = sent.has(id);
    if (tool !== undefined) {
      const row = tools.get(tool) ?? { usd: 0, calls: 0 };
      row.usd += tokens * (isOld ? resendRate : newRate) * tierFactor;
      row.calls += Number(!isOld && kind === "tool-call");
      tools.set(tool, row);
    }
    if (kind !== "tool-result" || tokens < SMALLEST_DUPLICATE_TOKENS) continue;
    const isCopy = held.has(identityOf(block));
    held.add(identityOf(block));
    const wasted = isCopy ? tokens : tokens - OVERSIZED_TOKENS;
    if (wasted <= 0) continue;
    const usd = wasted * (isOld ? carryRate : newRate);
    waste.push({ kind: isCopy ? "duplicate" : "oversized", usd, step: firstStep, block: id });
    if (isOld) historyTokens -= wasted;
  }
  waste.push({ kind: "reread", usd: historyTokens * carryRate, step });
  return { waste: waste.filter(({ usd }) => usd > 0), tools };
}

/** Walks a thread's recorded prompts. */
export function* attributeThread(thread: Thread, prices: PriceBook): Generator<AttributedCall> {
  const basePrices = withoutTiers(prices);
  const { calls: profiles, sized } = profileThread(thread, basePrices, { unit: "usd", evidence: "estimated" });
  const prompt = new Prompt();
  const sent = new Set<number>();
  for (const [step, call] of sized.entries()) {
    receive(prompt, call.added);
    if (call.stripsReasoning) stripReasoning(prompt);
    for (const event of call.events) applyEvent(prompt, event);
    const profile = profiles[step] as CallProfile;
    yield {
      step,
      tokens: profile.input + call.outputTokens,
      baseUsd: profile.amount,
      attribute: (usd) => divide(profile, prompt.blocks, sent, usd - (costOf(call, basePrices) ?? usd)),
    };
    for (const { id } of prompt.blocks) sent.add(id);
  }
}
