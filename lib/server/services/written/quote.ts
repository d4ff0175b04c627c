import type { z } from "zod";
import { type Pricing, priceBook } from "@/lib/engine/billing/price-book";
import { usageCostUsd } from "@/lib/engine/billing/rates";
import { capToFinish, largerOf } from "@/lib/engine/models/cap";
import type { ExpectedCall } from "@/lib/engine/replay/estimate-writing";
import { sum } from "@/lib/engine/stats/basics";
import type { ChosenModel } from "@/lib/engine/strategies/writing/write";
import { plainUsage } from "@/lib/engine/trace/usage";
import type { callQuote } from "@/lib/reports/schemas/written";

/** What some calls to a model would take, and who would see their text. */
export type CallQuote = z.output<typeof callQuote>;

export function quoteCalls(expected: ExpectedCall[], { model, connection }: ChosenModel, pricing: Pricing): CallQuote {
  const distinct = [...new Map(expected.map((call) => [call.key, call])).values()];
  const unpaid = distinct.filter(({ kept }) => !kept);
  const card = priceBook(pricing).ratesAt(model, Date.now());
  const range = (of: (call: ExpectedCall) => number) => ({
    low: sum(unpaid.map((call) => call.least * of(call))),
    high: sum(unpaid.map((call) => call.most * of(call))),
  });
  const tokens = range(({ input, output }) => input + output);
  const costUsd = card && range(({ input, output }) => usageCostUsd(card, plainUsage(input, output)));
  const worstCall = unpaid.map(({ worst }) => worst).reduce(largerOf, { usd: 0, tokens: 0 });
  return {
    calls: range(() => 1),
    tokens,
    costUsd,
    suggestedCap: capToFinish({ usd: costUsd?.high ?? 0, tokens: tokens.high }, worstCall),
    keptCalls: distinct.length - unpaid.length,
    recipient: `${connection.name} (${connection.host})`,
  };
}
