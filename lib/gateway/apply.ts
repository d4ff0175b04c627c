import { catalogueWindowTokens } from "@/lib/engine/billing/catalogue";
import { submit } from "@/lib/engine/replay/acceptance";
import { compact, freshMemory, receive } from "@/lib/engine/strategies/compact";
import type { Strategy } from "@/lib/engine/strategies/spec";
import type { Rejection, Traits, WriteRequest, Written } from "@/lib/engine/strategies/types";
import { modelRules } from "@/lib/engine/trace/model-rules";
import { Prompt } from "@/lib/engine/trace/prompt";
import type { PromptBlock } from "@/lib/engine/trace/prompt-block";
import type { History, Piece } from "./history";

/** What must be the same at every request of a conversation, for the strategy to decide the same. */
export interface Host {
  tokensOf(piece: Piece): number;
  /** The pause before the call whose history ended with this piece. */
  idleSecondsAt(piece: Piece): number | null;
  write(request: WriteRequest, place: Place): Promise<Written | Rejection>;
}

/** Where a request for text arises. */
export interface Place extends Pick<Applied, "origins"> {
  prompt: Prompt;
  traits: Traits;
  /** The text is for the prompt of an earlier step. */
  isPast: boolean;
}

export interface Applied {
  blocks: readonly PromptBlock[];
  breakpoints: number[];
  /** For each piece of rewritten reasoning, the id of the piece that it stands for. */
  origins: Map<number, number>;
}

function toBlock(pieces: readonly Piece[], id: number, piece: Piece, tokens: number): PromptBlock {
  const { draft, step, answers } = piece;
  const { text, tool = pieces[answers ?? -1]?.draft.tool, sealed, injected } = draft;
  // An attached image is part of a request, which no strategy may take from it.
  const kind = draft.kind === "image" && answers === undefined ? "user" : draft.kind;
  return { id, kind, text, tool, sealed, injected, step, tokens, answers };
}

/**
 * Runs a strategy over a history from its first step. The outcome depends only on the history and the host, so a retry,
 * a rewind or the agent's own compaction needs no care, and any process can serve any request.
 */
export async function applyStrategy(
  strategy: Strategy,
  { pieces, model }: Pick<History, "pieces" | "model">,
  host: Host,
): Promise<Applied> {
  const [prompt, memory, origins] = [new Prompt(), freshMemory(), new Map<number, number>()];
  const windowTokens = catalogueWindowTokens(model);
  const { reasoning } = modelRules(model);
  let breakpoints: number[] = [];
  for (const [id, piece] of pieces.entries()) {
    receive(prompt, [toBlock(pieces, id, piece, host.tokensOf(piece))]);
    const { step } = piece;
    if (pieces[id + 1]?.step === step) continue;

    const idleSeconds = host.idleSecondsAt(piece);
    const compacting = compact(strategy, memory, { step, prompt, windowTokens, idleSeconds });
    let next = compacting.next();
    while (!next.done) {
      const request = next.value;
      const written = await host.write(request, {
        prompt,
        origins,
        traits: strategy.traits,
        isPast: id < pieces.length - 1,
      });
      const source = request.sources[0]?.id ?? -1;
      if (request.task === "reasoning" && !("rejected" in written))
        origins.set(memory.lastWrittenId - 1, origins.get(source) ?? source);
      next = compacting.next(written);
    }
    if (!strategy.traits.restates && submit(prompt, next.value, reasoning) === "rejected")
      throw new Error(`${model} refuses a tool loop whose reasoning was left out.`);
    breakpoints = next.value.breakpoints;
  }
  return { blocks: prompt.blocks, breakpoints, origins };
}
