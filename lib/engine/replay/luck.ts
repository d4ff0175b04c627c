import type { Prompt } from "@/lib/engine/trace/prompt";
import { promptTokens, type Usage, writtenTokens } from "@/lib/engine/trace/usage";

/** A predicted cache read agrees with the recorded one if they differ by at most this share of the prompt. */
export const AGREEMENT_TOLERANCE = 0.02;

/** What happened to a recorded call's cache that the rules do not explain. Every strategy gets the same. */
export interface Luck {
  /** The cache should have expired and had not. */
  outlived: boolean;
  /** So much of the fixed prefix was kept warm by other conversations. */
  warmTokens: number;
  /** The recorded read went further than the rules say, stopped a little short of that, or missed. */
  read: "as-predicted" | "further" | "short" | "missed";
  readTokens: number;
  /**
   * A read that fell short says nothing about a cache that reaches further than this. After a pause or an automatic
   * edit the call could only have read so much, and a strategy that avoids the cause must not be charged for it.
   */
  testedTokens: number;
  /** Where in the conversation the recorded read ended: so many tokens before the end of this step. */
  end: { step: number; tokensLeft: number };
  /** The tokens after the request's last breakpoint. Infinite if it wrote nothing to a cache at all. */
  uncachedTokens: number;
  longWriteShare: number | null;
}

export interface Prediction {
  /** What the rules say that the call read, and what they would say had the cache not expired. */
  tokens: number;
  tokensIfAlive: number;
  billsWrites: boolean;
  /** The conversation itself has left nothing in the cache, or nothing that is still alive. */
  isCold: boolean;
  /** The provider stores nothing at the end of the fixed prefix unless told to, so after an edit it may find nothing. */
  leavesPrefixUnmarked: boolean;
}

export function observeLuck(prompt: Prompt, usage: Usage, prediction: Prediction, editedByAgent: boolean): Luck {
  const readTokens = usage.cacheRead ?? 0;
  const written = writtenTokens(usage);
  const tolerance = AGREEMENT_TOLERANCE * promptTokens(usage);
  const { fixedTokens } = prompt;
  const outlived =
    prediction.tokens < prediction.tokensIfAlive && readTokens > prompt.tokensBefore(prompt.startOfStep(1)) + tolerance;
  const predicted = outlived ? prediction.tokensIfAlive : prediction.tokens;
  const step = prompt.blocks[prompt.positionAtToken(readTokens - 1)]?.step ?? 0;
  const writes = written > 0 || (prediction.billsWrites && usage.cacheWrite !== null && readTokens > 0);
  let read: Luck["read"] = readTokens === predicted ? "as-predicted" : "further";
  if (readTokens < predicted) read = predicted - readTokens > tolerance ? "missed" : "short";
  const wasCutShort =
    (prediction.isCold && !outlived) || (editedByAgent && (readTokens > 0 || prediction.leavesPrefixUnmarked));
  return {
    outlived,
    warmTokens: read === "further" ? Math.min(readTokens, fixedTokens) : 0,
    read,
    readTokens,
    testedTokens: wasCutShort ? Math.max(predicted, fixedTokens) : Infinity,
    end: { step, tokensLeft: prompt.tokensBefore(prompt.startOfStep(step + 1)) - readTokens },
    uncachedTokens: writes ? usage.uncached : Infinity,
    longWriteShare: written > 0 ? usage.cacheWriteLong / written : null,
  };
}

/** The tokens of this prompt up to the place in the conversation at which the recorded read ended. */
function tokensUpToEnd(prompt: Prompt, { end, readTokens }: Luck): number {
  const stepEnd = prompt.tokensBefore(prompt.startOfStep(end.step + 1));
  if (end.step === 0) return Math.min(readTokens, stepEnd);
  return Math.max(prompt.tokensBefore(prompt.startOfStep(end.step)), stepEnd - end.tokensLeft);
}

/** Adjusts what the rules predict for any strategy's prompt. `luckyUpTo` is the most that good luck could give it. */
export function readWithLuck(prompt: Prompt, predicted: number, luck: Luck, luckyUpTo: number): number {
  if (luck.read !== "further" && predicted > luck.testedTokens) return predicted;
  switch (luck.read) {
    case "as-predicted":
      return predicted;
    case "further":
      return Math.max(
        predicted,
        Math.min(luck.warmTokens, prompt.tokens),
        Math.min(tokensUpToEnd(prompt, luck), luckyUpTo),
      );
    case "short":
    case "missed":
      return Math.min(predicted, tokensUpToEnd(prompt, luck));
  }
}
