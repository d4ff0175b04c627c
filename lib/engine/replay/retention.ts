import { allOf } from "@/lib/engine/trace/content/block";
import type { Prompt, PromptObserver } from "@/lib/engine/trace/prompt";
import { isFixed, isRequest, type PromptBlock, promptBlock } from "@/lib/engine/trace/prompt-block";
import { type FactIndex, Holdings } from "./fact-index";
import type { Need, Reach } from "./reach";

export interface NeedCheck {
  needed: number;
  /** Not in the prompt's real text. */
  missed: Need[];
  /** Those of the missed that the offline writer's text has. */
  assumed: Need[];
  /** A message of the user's that the recorded prompt held and the strategy has cut. It is the first of the missed. */
  lacksRequest: boolean;
}

export const NO_NEEDS: NeedCheck = { needed: 0, missed: [], assumed: [], lacksRequest: false };

/** Stands for what the user said, where a need names a fact. */
export const REQUEST_FACT = -1;

/** Watches the recorded prompt to learn what each call needed from its history. */
export class NeedFinder implements PromptObserver {
  /** By the id of each of the user's messages, the last step whose prompt held it. */
  readonly requestsHeldUntil = new Map<number, number>();
  private nextStep = 0;
  private readonly holdings: Holdings;
  private readonly given = new Set<number>();
  private readonly lastSeenIn = new Map<number, PromptBlock>();

  constructor(private readonly index: FactIndex) {
    this.holdings = new Holdings(index);
  }

  entered(block: PromptBlock): void {
    this.holdings.entered(block);
    if (isRequest(block)) this.requestsHeldUntil.set(block.id, Infinity);
    // A fact that a recorded summary made up was never in the history, so no strategy can be blamed for losing it.
    if (block.kind === "summary") return;
    const isGiven = isFixed(block) || (block.step === 0 && block.kind === "user");
    for (const fact of this.index.heldBy(block)) {
      if (isGiven) this.given.add(fact);
      else this.lastSeenIn.set(fact, block);
    }
  }

  left(block: PromptBlock): void {
    this.holdings.left(block);
    if (isRequest(block)) this.requestsHeldUntil.set(block.id, this.nextStep - 1);
  }

  needsAt(step: number): Need[] {
    this.nextStep = step + 1;
    return (this.index.used[step] ?? []).flatMap((fact) => {
      const lastSeenIn = this.lastSeenIn.get(fact);
      return lastSeenIn && !this.given.has(fact) && this.holdings.holds(fact) ? { fact, lastSeenIn } : [];
    });
  }
}

/** Follows the user's messages that a strategy has cut. Those that it hands to a summary are not among them. */
export class CutRequests {
  private newest: PromptBlock | undefined;
  private until = -1;

  constructor(private readonly heldUntil: ReadonlyMap<number, number>) {}

  /** After this step's cuts: a cut message that the step's recorded prompt held. */
  lackedAt(step: number, cut: readonly PromptBlock[]): PromptBlock | undefined {
    for (const request of cut) {
      const until = this.heldUntil.get(request.id) ?? -1;
      if (until < this.until) continue;
      this.newest = request;
      this.until = until;
    }
    return step <= this.until ? this.newest : undefined;
  }
}

/**
 * An instruction bears on every later call, so each call that lacks any misses one more fact. Having them earns none,
 * which would flatter every other strategy. No tool can fetch one again, and where facts are fetched none is assumed.
 */
export function checkNeeds(
  needs: readonly Need[],
  reach: Reach,
  { prompt, step }: { prompt: Prompt; step: number },
  lacked: PromptBlock | undefined,
  refetches = false,
): NeedCheck {
  if (needs.length === 0 && !lacked) return NO_NEEDS;
  const missed = lacked && !refetches ? [{ fact: REQUEST_FACT, lastSeenIn: lacked }] : [];
  const check: NeedCheck = {
    needed: needs.length + missed.length,
    missed,
    assumed: [],
    lacksRequest: missed.length > 0,
  };
  for (const need of needs) {
    if (reach.holds(need, prompt, step)) continue;
    check.missed.push(need);
    if (!refetches && reach.assumes(need.fact)) check.assumed.push(need);
  }
  return check;
}

/** The size of a tool call that asks for a block again. */
export const REFETCH_CALL_TOKENS = 60;

/** The blocks that would bring the missed facts back. */
export function sourcesOf(missed: readonly Need[], index: FactIndex): PromptBlock[] {
  const sources: PromptBlock[] = [];
  for (const { fact, lastSeenIn } of missed) {
    if (!sources.some((block) => index.heldBy(block).includes(fact))) sources.push(lastSeenIn);
  }
  return sources;
}

/** The tool calls and results with which an agent would fetch the missed facts again. */
export function refetch(missed: readonly Need[], index: FactIndex, step: number, newId: () => number): PromptBlock[] {
  const form = "refetched";
  const call = promptBlock({ id: newId(), kind: "tool-call", text: "", tokens: REFETCH_CALL_TOKENS, step, form });
  const results = sourcesOf(missed, index).map((source) => {
    const { text, figures, tokens, tool } = source;
    const content = { text, figures, part: allOf(source) };
    return promptBlock({ id: newId(), kind: "tool-result", ...content, tokens, tool, step, answers: call.id, form });
  });
  return [call, ...results];
}
