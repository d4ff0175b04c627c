import { type CallFacts, type Draft, ThreadBuilder } from "@/lib/trace/builder";
import type { Thread } from "@/lib/trace/types";
import { promptTokens, type Usage } from "@/lib/trace/usage";
import { chatReplyBlocks } from "../dialects/openai-chat";
import { inclusiveUsage } from "../dialects/shared";

/** Where a log does not say who asked for a compaction, one of a prompt this large was the agent's own. */
export const AUTOMATIC_FROM_TOKENS = 140_000;

export function addCall(builder: ThreadBuilder, facts: CallFacts, reply: readonly Draft[]): void {
  builder.call(facts);
  builder.write(reply);
}

/** A reply's reasoning, sealed if its model seals it. Without text, there is a block only if reasoning was billed. */
export function reasoningBlocks(body: unknown, facts: Pick<CallFacts, "model" | "usage">): Draft[] {
  return chatReplyBlocks({ reasoning: body }, facts);
}

/** For logs without response ids. A fork's copy of a call keeps its time, to the millisecond, and its size. */
export function fingerprint(format: string, at: number | null, usage: Usage | null): string | null {
  return at === null || usage === null ? null : `${format}:${at}:${promptTokens(usage)}:${usage.output}`;
}

/** A logged call that read the conversation so far in order to summarise it. */
export function compactorThread(source: ThreadBuilder, facts: CallFacts, reply: readonly Draft[]): Thread {
  const builder = new ThreadBuilder("compactor", "compactor");
  builder.add(
    source.context().map(({ id, block: { answers, ...block } }) => ({
      ...block,
      ref: block.kind === "tool-call" ? String(id) : answers?.toString(),
    })),
  );
  addCall(builder, facts, reply);
  return builder.thread;
}

/** Counts as a harness relays them. `prompt` holds the cache reads, and may or may not hold the cache writes. */
export interface Counts extends Pick<Usage, "cacheRead" | "cacheWrite" | "reasoning"> {
  prompt: number;
  output: number;
}

/** One writer counts all of a run's calls alike, so a single prompt too small to hold its writes settles it. */
export function usageReader(run: readonly Counts[]): (counts: Counts) => Usage | null {
  const writesApart = run.some(({ prompt, cacheRead, cacheWrite }) => (cacheRead ?? 0) + (cacheWrite ?? 0) > prompt);
  return ({ prompt, output, ...shares }) =>
    inclusiveUsage(
      { prompt_tokens: prompt + (writesApart ? (shares.cacheWrite ?? 0) : 0), completion_tokens: output },
      { prompt: "prompt_tokens", output: "completion_tokens" },
      shares,
    );
}
