import { type BlockPreview, previewOf } from "./blocks";
import type { Account } from "./ledger";
import type { MissCause } from "./miss-causes";
import type { CallProfile, EventKind, ThreadProfile } from "./thread";

/** What a call pays for. `miss` is only what missed tokens cost above the price of reading them. */
export const STEP_REASONS = ["history", "miss", "added", "reasoning", "reply"] as const;
export type StepReason = (typeof STEP_REASONS)[number];

export const STEP_SORTS = ["cost", "step", "input", "output"] as const;
export type StepSort = (typeof STEP_SORTS)[number];

export interface StepCost extends Pick<CallProfile, "step" | "input" | "output" | "estimated" | "copied"> {
  thread: number;
  /** Null for a call that is no part of this trace's bill: it is copied, or its usage was not logged. */
  amount: number | null;
  /** They add up to `amount`. */
  amountByReason: Record<StepReason, number>;
  /** The largest of them. */
  reason: StepReason;
  miss: { cause: MissCause; tokens: number } | null;
  event: EventKind | null;
  /** The largest block that this call was the first to send. */
  added: (BlockPreview & { tokens: number }) | null;
}

function amountByReason(call: CallProfile): StepCost["amountByReason"] {
  const input = call.amount - call.outputAmount;
  const miss = Math.min(input, Math.max(0, call.miss?.extraAmount ?? 0));
  // A changed setup is missed without having been sent before, so a miss can be larger than the history.
  const history = Math.max(0, call.rereadAmount - miss);
  const reasoning = Math.min(call.reasoningAmount, call.outputAmount);
  return { history, miss, added: Math.max(0, input - miss - history), reasoning, reply: call.outputAmount - reasoning };
}

function largestAdded(accounts: Account[]): Map<number, Account["block"]> {
  const largest = new Map<number, Account["block"]>();
  for (const { block, firstStep } of accounts) {
    if (block.tokens > (largest.get(firstStep)?.tokens ?? 0)) largest.set(firstStep, block);
  }
  return largest;
}

const KEYS: Record<Exclude<StepSort, "step">, (call: CallProfile) => number | null> = {
  cost: ({ counts, amount }) => (counts ? amount : null),
  input: ({ input }) => input,
  output: ({ output }) => output,
};

export interface StepOrder {
  sort: StepSort;
  order: "asc" | "desc";
}

/** Every thread's calls in one order, those without a figure last. `describe` is for the few that are then shown. */
export function rankSteps(threads: Pick<ThreadProfile, "calls" | "accounts">[], { sort, order }: StepOrder) {
  const sign = order === "asc" ? 1 : -1;
  const ranked = threads
    .flatMap(({ calls }, thread) => calls.map((call) => ({ call, thread })))
    .map((step, index) => ({ ...step, key: sort === "step" ? index : KEYS[sort](step.call) }))
    .sort((a, b) => Number(a.key === null) - Number(b.key === null) || sign * ((a.key ?? 0) - (b.key ?? 0)));
  const addedBy = threads.map(({ accounts }) => largestAdded(accounts));

  function describe({ call, thread }: (typeof ranked)[number]): StepCost {
    const { step, input, output, estimated, copied, miss, event } = call;
    const amounts = amountByReason(call);
    const block = addedBy[thread]?.get(step);
    return {
      ...{ thread, step, input, output, estimated, copied, event },
      amount: KEYS.cost(call),
      amountByReason: amounts,
      reason: STEP_REASONS.reduce((a, b) => (amounts[b] > amounts[a] ? b : a)),
      miss: miss && { cause: miss.cause, tokens: miss.tokens },
      added: block ? { ...previewOf(block), tokens: block.tokens } : null,
    };
  }
  return { ranked, describe };
}
