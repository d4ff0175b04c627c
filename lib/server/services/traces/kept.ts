import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { inArray, lt, sql } from "drizzle-orm";
import pLimit from "p-limit";
import { keptResults } from "@/db/schema/kept";
import { traceVersions } from "@/db/schema/traces";
import type { Pricing } from "@/lib/engine/billing/price-book";
import type { Span } from "@/lib/engine/calendar";
import { contentKey } from "@/lib/engine/models/store";
import { REVISION } from "@/lib/engine/trace/revision";
import { batchesOf } from "@/lib/server/batches";
import type { TaskInput, TaskOutput } from "@/lib/server/tasks";
import { ServiceError } from "../error";
import { own } from "../own";
import { datedBy } from "../prices/pricing";
import type { Context } from "../service";
import { loadTraceVersion } from "./load-version";

/** A thread takes about as long to start as each task takes for so many traces. */
const TRACES_PER_THREAD = { tallyPacked: 50, surveyPacked: 4, searchPacked: 4, stackPacked: 4 };
/** Until the next month's review. */
const KEPT_DAYS = 40;
/** Pages are served between two queries. */
const ROWS_PER_QUERY = 200;

type KeptTask = keyof typeof TRACES_PER_THREAD;

export interface Versioned {
  versionId: string;
  /** Given, it dates the calls that have no date. */
  createdAt?: Date;
  startedAt?: Date | null;
  endedAt?: Date | null;
}

interface Order<Task extends KeptTask, Listed> {
  task: Task;
  listed: Listed[];
  pricing: Pricing;
  termsOf(trace: Versioned): Omit<TaskInput<Task>, "packed" | "pricing">;
  signal: AbortSignal;
  onDone?(trace: NoInfer<Listed>): void;
}

/** A span that holds the same calls of the trace, without the ends that cut none off. Other periods then share its results. */
export function loosened<Given extends Span>(span: Given, { startedAt, endedAt }: Versioned): Given {
  if (!startedAt || !endedAt) return span;
  const [first, last] = [startedAt.getTime(), endedAt.getTime()];
  if (last < span.from || first >= span.until) return { ...span, from: 0, until: 0 };
  const from = span.from <= first ? Number.MIN_SAFE_INTEGER : span.from;
  return { ...span, from, until: span.until > last ? Number.MAX_SAFE_INTEGER : span.until };
}

function unlessDeleted(error: unknown): null {
  if (error instanceof ServiceError && error.code === "not-found") return null;
  throw error;
}

/** Not for a version that has been deleted meanwhile, or that an upgrade has yet to mask. */
function keep({ db }: Context, key: string, versionId: string, result: Uint8Array) {
  const row = sql`select ${key}, workspace_id, id, ${sql.param(result, keptResults.result)}::bytea, now() from ${traceVersions}
    where id = ${versionId} and revision >= ${REVISION} for key share`;
  return db.insert(keptResults).select(row).onConflictDoNothing();
}

/** By key, what this process is working out. A review and the workspace's plan can want the same result at once. */
const underWay = new Map<string, Promise<unknown>>();

/** Runs `work` once no other work on this key is under way, however that ends. */
async function inTurn<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
  while (underWay.has(key)) await underWay.get(key)?.catch(() => {});
  const working = work().finally(() => underWay.delete(key));
  underWay.set(key, working);
  return working;
}

/** With `reads`, it gives each trace's result. Without, the kept ones stay in the database. */
async function keepEach<Task extends KeptTask, Listed extends Versioned>(
  context: Context,
  { task, listed, pricing, termsOf, signal, onDone }: Order<Task, Listed>,
  reads: boolean,
): Promise<Map<Listed, Uint8Array>> {
  const kept = own(context, keptResults);
  await kept.delete(lt(keptResults.createdAt, sql`now() - make_interval(days => ${KEPT_DAYS})`));
  const shared = contentKey([context.threads.code, task, { ...pricing, undatedAt: null }]);
  const entries = listed.map((trace) => {
    const { versionId, createdAt } = trace;
    const [terms, dated] = [termsOf(trace), createdAt ? datedBy(pricing, { createdAt }) : pricing];
    return { trace, input: { ...terms, pricing: dated }, key: contentKey([shared, versionId, dated.undatedAt, terms]) };
  });

  const results = new Map<Listed, Uint8Array>();
  async function lacking(some: typeof entries) {
    signal.throwIfAborted();
    const result = reads ? keptResults.result : sql`''::bytea`.mapWith(keptResults.result);
    const keys = some.map(({ key }) => key);
    const rows = await kept.select({ key: keptResults.key, result }, inArray(keptResults.key, keys));
    const found = new Map(rows.map(({ key, result }) => [key, new Uint8Array(result)]));
    return some.filter(({ key, trace }) => {
      if (!found.has(key)) return true;
      results.set(trace, found.get(key) as Uint8Array);
      onDone?.(trace);
      return false;
    });
  }
  const missing: typeof entries = [];
  for (const batch of batchesOf(entries, ROWS_PER_QUERY)) {
    missing.push(...(await lacking(batch)));
    await setImmediate();
  }

  async function make(entry: (typeof entries)[number]) {
    // Another job may have come to it first.
    if ((await lacking([entry])).length === 0) return;
    const { trace, key, input } = entry;
    const packed = await loadTraceVersion(context, trace).catch(unlessDeleted);
    if (packed) {
      const result = await context.threads.run(task, { ...input, packed } as TaskInput<Task>, { signal });
      await keep(context, key, trace.versionId, result);
      if (reads) results.set(trace, result);
    }
    onDone?.(trace);
  }
  const limit = pLimit(Math.min(availableParallelism(), Math.ceil(missing.length / TRACES_PER_THREAD[task]) || 1));
  await limit.map(missing, (entry) => inTurn(entry.key, () => make(entry))).finally(limit.clearQueue);
  return results;
}

/** A task's result for each trace, in order. Only what is not kept is worked out, on every core. A deleted trace is left out. */
export async function keptOrMade<Task extends KeptTask, Listed extends Versioned>(
  context: Context,
  order: Order<Task, Listed>,
): Promise<[Listed, TaskOutput<Task>][]> {
  const results = await keepEach(context, order, true);
  return order.listed.flatMap((trace) => (results.has(trace) ? [[trace, results.get(trace) as TaskOutput<Task>]] : []));
}

/** Works out and keeps what a later `keptOrMade` will ask for. */
export async function makeAhead<Task extends KeptTask, Listed extends Versioned>(
  context: Context,
  order: Order<Task, Listed>,
): Promise<void> {
  await keepEach(context, order, false);
}
