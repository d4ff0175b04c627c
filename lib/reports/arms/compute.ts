import { priceBook } from "@/lib/engine/billing/price-book";
import { unpackTrace } from "@/lib/engine/trace/pack";
import type { Packed } from "../review/compute";
import type { TraceSet } from "../schemas/arm-comparison";
import { measureTrace } from "./measure";
import { replayUnder } from "./predict";
import { toFigures } from "./report";
import type { Trial } from "./tasks";

export const ARM_TASKS = {
  measurePacked({ packed, pricing, specs, priceAs }: Packed & { specs: string[]; priceAs?: string }) {
    const [trace, prices] = [unpackTrace(packed), priceBook(pricing)];
    if (priceAs)
      for (const call of [...trace.threads.flatMap(({ calls }) => calls), ...trace.nestedCalls]) call.model ??= priceAs;
    return { ...measureTrace(trace, prices), replays: replayUnder(trace, specs, prices) };
  },
  reportArms: ({ sets, trials }: { sets: TraceSet[]; trials: Trial[][] }) => toFigures(sets, trials),
};
