import { measureTrace } from "@/lib/arms/measure";
import { replayUnder } from "@/lib/arms/predict";
import { toFigures } from "@/lib/arms/report";
import type { TraceSet } from "@/lib/arms/sets";
import type { Trial } from "@/lib/arms/tasks";
import { priceBook } from "@/lib/billing/price-book";
import { unpackTrace } from "@/lib/trace/pack";
import type { Packed } from "./review-tasks";

export const ARM_TASKS = {
  measurePacked({ packed, pricing, specs }: Packed & { specs: string[] }) {
    const [trace, prices] = [unpackTrace(packed), priceBook(pricing)];
    return { ...measureTrace(trace, prices), replays: replayUnder(trace, specs, prices) };
  },
  reportArms: ({ sets, trials }: { sets: TraceSet[]; trials: Trial[][] }) => toFigures(sets, trials),
};
