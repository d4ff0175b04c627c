import { catalogueWindowTokens } from "@/lib/engine/billing/catalogue";
import { submit } from "@/lib/engine/replay/acceptance";
import { compact, freshMemory, receive, type StrategyMemory } from "@/lib/engine/strategies/compact";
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

/** A strategy's run to the end of a history, with all that it was told. */
interface Run extends Pick<Applied, "breakpoints"> {
  strategy: Strategy;
  model: string;
  windowTokens: ReturnType<typeof catalogueWindowTokens>;
  prompt: Prompt;
  memory: StrategyMemory;
  /** `idleSeconds` is set where a step ended. */
  seen: { piece: Piece; tokens: number; idleSeconds?: number | null }[];
}

/** By the first piece of a history's messages, which its next request may share. A run lives no longer than that does. */
const runs = new WeakMap<Piece, Run>();

const endsStep = (pieces: readonly Piece[], id: number) => pieces[id + 1]?.step !== pieces[id]?.step;

/** Whether a run from the first step would be told just what this one was, and so come to where it stands. */
function leadsTo({ seen }: Run, pieces: readonly Piece[], host: Host): boolean {
  return seen.every(({ piece, tokens, idleSeconds }, id) => {
    const now = pieces[id];
    if (now?.key !== piece.key || now.step !== piece.step || now.answers !== piece.answers) return false;
    return (
      host.tokensOf(now) === tokens && (endsStep(pieces, id) ? host.idleSecondsAt(now) : undefined) === idleSeconds
    );
  });
}

function takeRun(anchor: Piece | undefined): Run | undefined {
  const run = anchor && runs.get(anchor);
  if (anchor) runs.delete(anchor);
  return run;
}

/**
 * Runs a strategy over a history from its first step. The outcome depends only on the history and the host, so a retry,
 * a rewind or the agent's own compaction needs no care, and any process can serve any request. Where the request before
 * has made the first steps of the same run, it goes on from there.
 */
export async function applyStrategy(
  strategy: Strategy,
  { pieces, model }: Pick<History, "pieces" | "model">,
  host: Host,
): Promise<Applied> {
  const anchor = pieces.find(({ message }) => message >= 0);
  const earlier = takeRun(anchor);
  const run: Run =
    earlier?.strategy === strategy && earlier.model === model && leadsTo(earlier, pieces, host)
      ? earlier
      : {
          strategy,
          model,
          windowTokens: catalogueWindowTokens(model),
          prompt: new Prompt(),
          memory: freshMemory(),
          breakpoints: [],
          seen: [],
        };
  const { prompt, memory, seen, windowTokens } = run;
  const origins = new Map<number, number>();
  const { reasoning } = modelRules(model);
  let hasAsked = false;
  for (let id = seen.length; id < pieces.length; id++) {
    const piece = pieces[id] as Piece;
    const [tokens, { step }] = [host.tokensOf(piece), piece];
    const idleSeconds = endsStep(pieces, id) ? host.idleSecondsAt(piece) : undefined;
    seen.push({ piece, tokens, idleSeconds });
    receive(prompt, [toBlock(pieces, id, piece, tokens)]);
    if (idleSeconds === undefined) continue;

    const compacting = compact(strategy, memory, { step, prompt, windowTokens, idleSeconds });
    let next = compacting.next();
    while (!next.done) {
      const request = next.value;
      hasAsked = true;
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
    run.breakpoints = next.value.breakpoints;
  }
  // The host may answer a request for text in another way once its step is past.
  if (anchor && !hasAsked) runs.set(anchor, run);
  return { blocks: [...prompt.blocks], breakpoints: run.breakpoints, origins };
}
