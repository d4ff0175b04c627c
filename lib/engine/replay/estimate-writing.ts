import { priceBook } from "@/lib/engine/billing/price-book";
import { worstOfRequest } from "@/lib/engine/models/cap";
import type { TextStore } from "@/lib/engine/models/store";
import type { Spend } from "@/lib/engine/models/types";
import { sizeOnly } from "@/lib/engine/strategies/pruning/prune";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { PATCH_TRIES } from "@/lib/engine/strategies/writing/state";
import { type Ask, type ModelWriteRequest, recalling, replyKey } from "@/lib/engine/strategies/writing/write";
import { totalTokens } from "@/lib/engine/trace/prompt-block";
import type { Trace } from "@/lib/engine/trace/types";
import type { ReplayWriter } from "./authored";
import { replayThread } from "./loop";
import { authorWith, requestTokens, type WriterPlan } from "./model-writer";
import { prepareTrace, strategyFor } from "./replay-trace";
import type { ComparisonRequest } from "./request";

/** A call that a comparison would need, with the least and the most times that it would be paid for. */
export interface ExpectedCall {
  key: string;
  kept: boolean;
  input: number;
  output: number;
  /** What a cap sets aside for it. */
  worst: Spend;
  least: number;
  most: number;
}

function expectedOutput(request: ModelWriteRequest): number {
  return request.task === "state" ? request.patchTokens : Math.min(request.budgetTokens, totalTokens(request.sources));
}

/** Replays a trace on the text that is already kept, and on stand-ins for the rest, noting each call. It makes none. */
export async function expectedCalls(
  trace: Trace,
  { specs, scenario, pricing, writer: plan }: ComparisonRequest & { writer: WriterPlan },
  store: TextStore,
): Promise<ExpectedCall[]> {
  const prices = priceBook(pricing);
  const { threads } = prepareTrace(trace, prices);
  const calls = new Map<string, ExpectedCall>();
  const recall = recalling(store, plan);

  // The dear end of a saving's range is a second replay, which is needed only if the text loses a fact.
  for (const refetches of [false, true]) {
    const writer: ReplayWriter = (request, place) => {
      if (request.task === "prune") return sizeOnly(request).then((written) => ({ written, calls: [] }));
      const ask: Ask = async (call) => {
        const [key, reply] = [replyKey(plan, call), await recall(call)];
        const size = {
          input: requestTokens(call),
          output: expectedOutput(request),
          worst: worstOfRequest(call, plan.model, prices),
        };
        const times = { least: Number(!refetches), most: request.task === "state" ? PATCH_TRIES : 1 };
        if (!calls.has(key)) calls.set(key, { key, kept: reply !== null, ...size, ...times });
        return reply;
      };
      return authorWith(plan, ask, prices, request, place);
    };
    for (const strategy of specs.slice(1).map(parseSpec)) {
      for (const thread of threads) {
        const steps = replayThread(thread, strategyFor(thread, strategy), { scenario, prices, refetches }, writer);
        for (const step of steps) if (step instanceof Promise) await step;
      }
    }
  }
  return [...calls.values()];
}
