import { availableParallelism } from "node:os";
import { Readable } from "node:stream";
import { traceVersions } from "@/db/schema/traces";
import type { Pricing } from "@/lib/engine/billing/price-book";
import type { Packed } from "@/lib/reports/review/compute";
import { datedBy } from "../prices/pricing";
import type { Context } from "../service";
import { contentOf } from "./pieces";

/** A thread takes about as long to start as this many traces take to read. */
const TRACES_PER_THREAD = 50;

/** Reads a few traces at a time, and gives the results in order. It passes over any deleted since it was listed. */
export function readEach<Listed extends { versionId: string; createdAt: Date }, Result>(
  context: Context,
  { listed, pricing }: { listed: Listed[]; pricing: Pricing },
  read: (packed: Packed, trace: Listed) => Promise<Result>,
): AsyncIterable<[Listed, Result]> {
  const readOne = async (trace: Listed) => {
    const packed = await contentOf(context, traceVersions, trace.versionId);
    return packed ? [[trace, await read({ packed, pricing: datedBy(pricing, trace) }, trace)]] : [];
  };
  const concurrency = Math.min(availableParallelism(), Math.floor(listed.length / TRACES_PER_THREAD) + 1);
  return Readable.from(listed).flatMap(readOne, { concurrency });
}
