import { chargesOf } from "@/lib/engine/billing/charges";
import type { PriceBook } from "@/lib/engine/billing/price-book";
import { spendOf } from "@/lib/engine/billing/spend";
import { groupBy } from "@/lib/engine/lists";
import { sumOf } from "@/lib/engine/stats/basics";
import { isRequest } from "@/lib/engine/trace/prompt-block";
import type { Trace } from "@/lib/engine/trace/types";
import { type Change, ownCalls, type Sign } from "./kind";
import { kindOf } from "./registry";

/** What one trace shows of one change, and how much work it holds. */
export interface Observation {
  sign: Sign;
  seen: unknown;
  /** Recorded. Null without a price. */
  usd: number | null;
  /** The messages that a person typed. Unlike steps, no setting of the agent makes more of them. */
  requests: number;
  steps: number;
  /** The one that the main agent called most. */
  model: string | null;
}

export function observeTrace(trace: Trace, change: Change, prices: PriceBook): Observation {
  const mains = trace.threads.filter(({ role }) => role === "main");
  const calls = ownCalls(mains);
  const requests = sumOf(
    mains,
    (main) =>
      ownCalls([main]).filter(({ added }) => added.some((id) => main.blocks[id] && isRequest(main.blocks[id]))).length,
  );
  const [commonest] = [...groupBy(calls, ({ model }) => model)].sort(([, a], [, b]) => b.length - a.length);
  return {
    ...kindOf(change).read(trace, change),
    usd: spendOf(chargesOf(trace), prices).costUsd,
    requests: Math.max(1, requests),
    steps: calls.length,
    model: commonest?.[0] ?? null,
  };
}
