import { z } from "zod";
import { GROUP_KEYS } from "@/lib/engine/billing/grouping";
import { MAX_RATE } from "@/lib/engine/billing/rates";
import type { UnreadCounts } from "@/lib/engine/billing/spend-words";
import { isTimeZone, TIME_ZONE_ADVICE } from "@/lib/engine/calendar";
import type { TraceFile } from "@/lib/engine/importers/format";
import { exportTrace } from "@/lib/engine/importers/formats/turnweigh";
import { CHOICES } from "@/lib/engine/plan/lever";
import { prunesAny } from "@/lib/engine/strategies/spec";
import type { Trace } from "@/lib/engine/trace/types";
import { type ReplayOptions, replayTraces } from "./comparison";
import { inspectTraces } from "./inspection";
import { callback, checkOptions, NO_LLMLINGUA } from "./options";
import { type PlanOptions, planSavings } from "./planning";
import type { PriceOptions } from "./pricing";
import type { Input } from "./reading/input";
import { readTraces as read } from "./reading/read-traces";
import type { GroupOptions } from "./spend-groups";

/** The path of a file, a folder or an archive; a file's bytes; or a trace. */
export type Source = string | TraceFile | Trace;

export interface ReadOptions {
  /** Hears of each file that could not be read, and of what a trace lacks. */
  onWarning?: (message: string) => void;
}

export type Inspection = Awaited<ReturnType<typeof inspectTraces>>["document"];
export type Replay = Awaited<ReturnType<typeof replayTraces>>;
export type Plan = ReturnType<Awaited<ReturnType<typeof planSavings>>["document"]>;

type Sources = Source | readonly Source[];

const rate = z.number().min(0).max(MAX_RATE);
const count = z.int().min(1).optional();
const cacheRates = z.object({ cacheRead: rate, cacheWrite: rate, cacheWriteLong: rate }).partial();
const reading = z.strictObject({ onWarning: callback });
const pricing = reading.extend({
  prices: z.record(z.string(), z.strictObject({ input: rate, output: rate, ...cacheRates.shape })).optional(),
  catalogue: z.string().optional(),
});
const inspecting = pricing.extend({
  by: z.array(z.enum(GROUP_KEYS)).optional(),
  timeZone: z.string().refine(isTimeZone, TIME_ZONE_ADVICE).optional(),
});
const scenario = pricing.extend({
  model: z.string().min(1).optional(),
  cache: z.enum(["5m", "1h", "none"]).optional(),
  limitTokens: count,
});
const replaying = scenario.extend({
  strategies: z.array(z.string()).min(1),
  budgetTokens: count,
  perStep: z.boolean().optional(),
});
const planning = scenario.extend({
  choice: z.enum(CHOICES).optional(),
  minRetention: z.number().min(0).max(1).optional(),
  monthly: count,
});

function toFile(source: Source): string | TraceFile {
  if (typeof source === "string") return source;
  const { name, bytes, threads } = { ...source } as Partial<TraceFile & Trace>;
  if (typeof name === "string" && bytes instanceof Uint8Array) return { name, bytes };
  if (name === undefined || !threads)
    throw new TypeError("Give a path, { name, bytes } with a Uint8Array, or a trace.");
  return { name, bytes: Buffer.from(exportTrace(source as Trace)) };
}

function toInput(sources: Sources, { onWarning }: ReadOptions): Input {
  return { sources: [sources].flat().map(toFile), warn: (message) => onWarning?.(message) };
}

/** Reads logs of any known format, and joins the files of one session. Secrets are left as they are. */
export async function readTraces(
  sources: Sources,
  options: ReadOptions = {},
): Promise<{ traces: Trace[]; unread: UnreadCounts }> {
  checkOptions("readTraces", reading, options);
  const { traces, unread } = await read(toInput(sources, options));
  return { traces: [...traces], unread };
}

/** What each trace cost, as `turnweigh inspect --json` prints it. */
export async function inspect(
  sources: Sources,
  options: PriceOptions & GroupOptions & ReadOptions = {},
): Promise<Inspection> {
  checkOptions("inspect", inspecting, options);
  return (await inspectTraces(toInput(sources, options), options)).document;
}

/** What the traces would have cost under each strategy, as `turnweigh replay --json` prints it. */
export async function replay(sources: Sources, options: ReplayOptions & ReadOptions): Promise<Replay> {
  checkOptions("replay", replaying, options);
  if (prunesAny(options.strategies)) throw new Error(NO_LLMLINGUA);
  return replayTraces(toInput(sources, options), options);
}

/** What to change and what it would save, as `turnweigh optimize --json` prints it. */
export async function plan(sources: Sources, options: PlanOptions & ReadOptions = {}): Promise<Plan> {
  checkOptions("plan", planning, options);
  return (await planSavings(toInput(sources, options), options)).document();
}
