import type { PriceBook } from "@/lib/engine/billing/price-book";
import type { ModelClient } from "@/lib/engine/models/types";
import { sum } from "@/lib/engine/stats/basics";
import { writerRequest } from "@/lib/engine/strategies/writing/request";
import { textTokens } from "@/lib/engine/trace/tokens";
import { sumKnown } from "@/lib/engine/trace/usage";
import { ASSUMED, filler, type RunEstimate, standIn, worstCallGauge } from "../estimate";
import { unpricedModels } from "../prepare";
import { ARM_NAMES } from "./arms";
import { type Bill, billed } from "./bill";
import { editHistory } from "./edit";
import { type HistorySource, pastReasoning, type Sent } from "./history";
import type { PairedPlan } from "./plan";

/** More histories than this are taken to be like these. */
const HISTORIES_TRIED = 5;

interface Trying {
  prices: PriceBook;
  watch(client: ModelClient): ModelClient;
}

/** `least` is the bill if every arm answers at once, and `rest` what it adds if each takes all its steps. */
async function tryHistory(
  source: HistorySource,
  seed: number,
  plan: PairedPlan,
  model: string,
  { prices, watch }: Trying,
) {
  const { maxOutputTokens, ratio } = plan;
  const reply = `${filler(Math.min(ASSUMED.replyTokens, maxOutputTokens))}{"action":{"tool":"any"}}`;
  const agent = watch(standIn(model, reply));
  const [first, later] = [billed(agent, prices), billed(agent, prices)];
  const writer = billed(watch(standIn(plan.writer ?? model)), prices);

  const history = await (await source.open(seed)).freeze((sent) => first.call({ ...sent, maxOutputTokens }));
  const editing: Parameters<typeof editHistory>[1] = {
    ...{ blocks: history.blocks, ratio },
    targets: pastReasoning(history.blocks, plan),
    async write(request) {
      await writer.call({ ...writerRequest(request), maxOutputTokens: request.budgetTokens });
      const text = filler(request.budgetTokens);
      return { text, tokens: textTokens(text) };
    },
  };
  for (const arm of ARM_NAMES) {
    const edited = arm === "original" ? history : await editHistory(arm, editing);
    let calls = 0;
    const ask = (sent: Sent) => (calls++ === 0 ? first : later).call({ ...sent, maxOutputTokens });
    if ("blocks" in edited) await history.goOn(edited.blocks, ask);
  }
  return { least: [first.total(), writer.total()], rest: [later.total()] };
}

/** Plays a few histories with replies of an assumed size, no cache, and no rewrite rejected. */
export async function estimatePaired(plan: PairedPlan, source: HistorySource, prices: PriceBook): Promise<RunEstimate> {
  const histories = Math.min(plan.histories, source.count);
  const tried = Math.min(histories, HISTORIES_TRIED);
  const [least, most]: [Bill[], Bill[]] = [[], []];
  const { watch, read } = worstCallGauge(prices);
  for (const model of plan.models) {
    for (let index = 0; index < tried; index++) {
      const seed = Math.floor((index * histories) / tried);
      const bills = await tryHistory(source, seed, { ...plan, nativeTools: false }, model, { prices, watch });
      least.push(...bills.least);
      most.push(...bills.least, ...bills.rest);
    }
  }
  const scale = histories / tried;
  const [low, high] = [least, most].map((bills) => sumKnown(bills.map(({ costUsd }) => costUsd || null)));
  return {
    episodes: histories * plan.models.length,
    steps: Math.round(sum(most.map(({ calls }) => calls)) * scale),
    tokens: Math.round(sum(most.map(({ input, output }) => input + output)) * scale),
    costUsd: low && high ? { low: low * scale, high: high * scale } : null,
    unpricedModels: unpricedModels(plan, prices),
    free: false,
    worstCall: read(),
  };
}
