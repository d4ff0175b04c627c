import { storableJson } from "@/db/columns";
import { compareWritten } from "@/lib/engine/replay/compare";
import { expectedCalls } from "@/lib/engine/replay/estimate-writing";
import {
  changedSteps,
  questionsAt,
  type StrategyTerms,
  type ThreadStep,
} from "@/lib/engine/replay/next-action/changed-steps";
import type { StepRow } from "@/lib/engine/replay/replay-trace";
import type { ComparisonRequest } from "@/lib/engine/replay/request";
import { type StepRequest, viewWrittenStep } from "@/lib/engine/replay/step-view";
import { prunableChars } from "@/lib/engine/strategies/pruning/prune";
import { prunesAny } from "@/lib/engine/strategies/spec";
import { draftRequest } from "@/lib/engine/strategies/writing/draft-schema";
import { lacksText } from "@/lib/engine/trace/content/block";
import { batchesOf } from "../batches";
import { type Hosted, hostAt, onTrace } from "./crossing";

// Results pass through the calling thread as JSON text, which it hands to Postgres and back without reading.

const ROWS_PER_BATCH = 2000;

/** Text can be deleted after work on it was asked for, and no model is paid to read what is left. */
const TEXT_GONE = "One of its traces lost its text, under the workspace's rule, before it had been read.";

export const replayStoredTrace = onTrace(async (trace, input: Hosted<{ request: ComparisonRequest }>) => {
  const { request, port } = input;
  if (lacksText(trace) && (request.writer || prunesAny(request.specs))) throw new Error(TEXT_GONE);
  const rows: (StepRow & { strategy: number })[] = [];
  const host = hostAt(port, true);
  if (prunesAny(request.specs)) await host.scorer.willScore(prunableChars(trace));
  const result = await compareWritten(trace, request, host, (strategy, row) => rows.push({ ...row, strategy }));
  const stepBatches = Array.from(batchesOf(rows, ROWS_PER_BATCH), (batch) => JSON.stringify(batch));
  return { result: storableJson(result), stepBatches };
});

export const estimateStoredTrace = onTrace(
  (trace, { request, port }: Hosted<{ request: Parameters<typeof expectedCalls>[1] }>) =>
    expectedCalls(trace, request, hostAt(port)),
);

export const draftRequestOf = onTrace(({ threads: [thread] }) => (thread ? draftRequest(thread) : null));

/** Null for a trace that holds usage and no prompt, or has lost the text that a model had read for the strategy. */
export const viewComparedStep = onTrace((trace, { port, ...request }: Hosted<StepRequest>) => {
  const { spec, writer } = request;
  const isLost = lacksText(trace) && spec !== undefined && (writer || prunesAny([spec]));
  return trace.threads.length === 0 || isLost ? null : viewWrittenStep(trace, request, hostAt(port));
});

type Replaying = Hosted<{ terms: StrategyTerms }>;

export const findChangedSteps = onTrace((trace, { terms, port }: Replaying) =>
  lacksText(trace) ? [] : changedSteps(trace, terms, hostAt(port)),
);

export const putQuestions = onTrace((trace, { terms, port, wanted }: Replaying & { wanted: ThreadStep[] }) => {
  if (lacksText(trace)) throw new Error(TEXT_GONE);
  return questionsAt(trace, terms, hostAt(port), wanted);
});
