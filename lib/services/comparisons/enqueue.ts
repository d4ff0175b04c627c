import type { Db } from "@/db/types";
import { compareJob } from "@/lib/jobs/compare";
import type { Context } from "../service";

const TRACES_PER_SHARE = 4;
const MAX_SHARES = 8;

/** Splits a pass over the traces into jobs, so that several workers can share it. */
export async function enqueuePass(
  context: Context,
  tx: Db,
  { id, traceCount }: { id: string; traceCount: number },
): Promise<void> {
  const shares = Math.min(MAX_SHARES, Math.ceil(traceCount / TRACES_PER_SHARE));
  for (let share = 0; share < shares; share++)
    await context.queue.enqueue(tx, context, compareJob, { id, share, shares });
}
