import { sumOf } from "@/lib/engine/stats/basics";
import type { WriteRequest, Written } from "@/lib/engine/strategies/types";
import { isAskedToPatch, PATCH_INSTRUCTION_TOKENS } from "@/lib/engine/strategies/writing/own-patch";
import { charsOf } from "@/lib/engine/trace/content/block";
import type { ReadonlyPrompt } from "@/lib/engine/trace/prompt";
import { isReply, type PromptBlock } from "@/lib/engine/trace/prompt-block";
import type { Usage } from "@/lib/engine/trace/usage";
import { type Meter, marksEndItself, type Terms, toUsage } from "./meter";
import type { PreparedThread } from "./prepare";

/** The instructions that go with each request to a writer. */
export const WRITER_INSTRUCTION_TOKENS = 300;

const ONE_CALL = { reads: "sources", passes: 1, excerptChars: undefined, instructionTokens: undefined };

/** Excerpts go in a transcript, which holds nothing that is not text. */
function sentTokens(block: PromptBlock, excerptChars: number | undefined): number {
  const { kind, tokens } = block;
  if (excerptChars === undefined) return tokens;
  if (charsOf(block) === 0) return kind === "summary" ? tokens : 0;
  return kind === "tool-result" ? Math.round(tokens * Math.min(1, excerptChars / charsOf(block))) : tokens;
}

/** The calls that it takes to write a text. A state's patch takes none where it is part of the agent's own reply. */
export function writerCalls(request: WriteRequest, outputTokens: number, terms: Terms, meter: Meter): Usage[] {
  if (request.task === "state" && (isAskedToPatch(request) || !request.sources.some(isReply))) return [];
  const output = request.task === "state" ? request.patchTokens : outputTokens;
  const { reads, passes, excerptChars, instructionTokens } = request.task === "summary" ? request : ONE_CALL;
  if (reads === "prompt")
    return Array<Usage>(passes).fill(meter.sideRequest(terms, WRITER_INSTRUCTION_TOKENS, outputTokens));
  const sent = sumOf(request.sources, (block) => sentTokens(block, excerptChars));
  // A later pass repeats the request before it, and so finds it in the cache.
  const cached = terms.cache && sent >= terms.cache.minTokens ? sent : 0;
  return Array.from({ length: passes }, (_, pass) => {
    const input = sent + (instructionTokens ?? WRITER_INSTRUCTION_TOKENS) + pass * outputTokens;
    const read = pass && cached;
    return toUsage(terms, { input, read, written: cached && marksEndItself(terms) ? input - read : 0, output });
  });
}

export function patchTokens(request: WriteRequest): number {
  return request.task === "state" && isAskedToPatch(request) ? request.patchTokens : 0;
}

/** After the agent's own compaction, a state is made again from the patches of the steps that stayed. */
function earlierPatches({ blocks }: ReadonlyPrompt): number {
  return Math.max(0, new Set(blocks.filter(isReply).map(({ step }) => step)).size - 1);
}

/** The stand-in's text. A state grows by no more than its patch, and the request for the next patch takes room beside it. */
export function standInFor(
  request: WriteRequest,
  { write, scale }: PreparedThread,
  prompt: ReadonlyPrompt,
  sizeOnly?: boolean,
): Written {
  if (request.task !== "state") return write(request, sizeOnly);
  const instruction = Math.round(PATCH_INSTRUCTION_TOKENS * scale);
  const previous = request.sources.find(({ kind }) => kind === "state");
  const held = previous
    ? previous.tokens - (previous.standIn ? instruction : 0)
    : earlierPatches(prompt) * request.patchTokens;
  const { task, sources, patchTokens } = request;
  const budgetTokens = Math.min(request.budgetTokens, held + patchTokens);
  const written = write({ task, sources, budgetTokens, patchTokens }, sizeOnly);
  written.tokens += instruction;
  return written;
}
