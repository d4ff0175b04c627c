import { chargesOf } from "@/lib/engine/billing/charges";
import type { PriceBook } from "@/lib/engine/billing/price-book";
import { costOf } from "@/lib/engine/billing/spend";
import { sum } from "@/lib/engine/stats/basics";
import type { Trace } from "@/lib/engine/trace/types";
import { isRecall } from "./tool";

export interface Recalls {
  /** How often the model asked for a result. */
  recalls: number;
  /** The calls in which it asked. */
  calls: number;
  /** Those of them that used no other tool, and so were made only to ask. */
  extraCalls: number;
  /** What the extra calls were billed. Null if one lacks usage or a price. The text's later cost is not in it. */
  extraUsd: number | null;
}

/** A trace shows a recall as a call of the recall tool. */
export function recallsIn(trace: Trace, prices: PriceBook): Recalls {
  const asking = chargesOf(trace).flatMap((charge) => {
    const thread = trace.threads[charge.place?.thread ?? -1];
    const wrote = thread?.calls[charge.place?.step ?? -1]?.wrote ?? [];
    const toolCalls = wrote.flatMap((id) => thread?.blocks[id] ?? []).filter(({ kind }) => kind === "tool-call");
    const recalls = toolCalls.filter(isRecall).length;
    return recalls > 0 ? { charge, recalls, isExtra: recalls === toolCalls.length } : [];
  });
  const costs = asking.filter(({ isExtra }) => isExtra).map(({ charge }) => costOf(charge, prices));
  return {
    recalls: sum(asking.map(({ recalls }) => recalls)),
    calls: asking.length,
    extraCalls: costs.length,
    extraUsd: costs.every((usd) => usd !== null) ? sum(costs) : null,
  };
}
