import { z } from "zod";
import type { PriceBook } from "@/lib/engine/billing/price-book";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import type { Trace } from "@/lib/engine/trace/types";
import { measureTrace } from "../arms/measure";

/** Tells a saved baseline from a log. */
export const BASELINE_KEY = "turnweighBaseline";

const count = z.number().min(0);

const attempt = z.object({
  taskId: z.string().nullable(),
  outcome: z.number().min(0).max(1).nullable(),
  costUsd: count.nullable(),
  input: count,
  cacheRead: count.nullable(),
  output: count,
  steps: count,
  estimatedCalls: count,
  models: z.array(z.string()),
});

/** One trace's figures. A baseline is committed to a repository, so it holds none of the trace's text. */
export type Figures = z.output<typeof attempt>;

const baseline = z.object({ [BASELINE_KEY]: z.literal(1), traces: z.array(attempt).min(1) });

export function figuresOf(trace: Trace, prices: PriceBook): Figures {
  const taskId = trace.taskId && maskSecrets(trace.taskId).text;
  return attempt.parse({ ...measureTrace(trace, prices), taskId, outcome: trace.outcome });
}

/** A trace a line, in the order of their tasks, so that a new baseline makes a diff that can be read. */
export function writeBaseline(traces: readonly Figures[]): string {
  const lines = traces.map((trace) => `  ${JSON.stringify(trace)}`).sort();
  return `{"${BASELINE_KEY}": 1, "traces": [\n${lines.join(",\n")}\n]}\n`;
}

export function readBaseline(json: string): Figures[] {
  const read = baseline.safeParse(JSON.parse(json));
  if (!read.success) throw new Error(z.prettifyError(read.error));
  return read.data.traces;
}
