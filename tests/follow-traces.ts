import { priceBook } from "@/lib/engine/billing/price-book";
import type { Unit } from "@/lib/engine/plan/changes/adoption";
import { type Followed, followChanges } from "@/lib/engine/plan/changes/follow";
import type { Change } from "@/lib/engine/plan/changes/kind";
import { observeTrace } from "@/lib/engine/plan/changes/observe";
import { replayOld } from "@/lib/engine/plan/changes/replay-old";
import type { Trace } from "@/lib/engine/trace/types";

const prices = priceBook();

/** A trace's `person` tag says whose it is. */
export function followedIn(traces: Trace[], change: Change, day: string): Followed {
  const units = traces.map(
    (trace, index): Unit => ({
      ...observeTrace(trace, change, prices),
      ...{ id: String(index), personId: trace.tags.person ?? null, projectId: null },
      at: trace.threads[0]?.calls[0]?.at ?? 0,
    }),
  );
  const replay: Followed["replay"] = async (wanted) =>
    wanted.map(({ unit, old }) =>
      replayOld(traces[Number(unit.id)] as Trace, { change, old, timeZone: "UTC" }, prices),
    );
  return { change, day, units, replay };
}

export async function resultOf(followed: Followed) {
  const [first] = await followChanges([followed], "UTC");
  if (!first) throw new Error("The change was not followed.");
  return first.result;
}
