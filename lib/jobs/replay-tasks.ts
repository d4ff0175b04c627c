import { type ComparisonRequest, compareTrace, outcomesOf, type TraceComparison, toReport } from "@/lib/replay/compare";
import type { StepRow } from "@/lib/replay/replay-trace";
import { parseSpec } from "@/lib/strategies/spec";
import { unpackTrace } from "@/lib/trace/pack";
import { verdictsByFloor } from "@/lib/verdict/floors";
import { judge } from "@/lib/verdict/judge";

const ROWS_PER_BATCH = 2000;

/** The steps come back as JSON text in batches, which the calling thread hands to Postgres unread. */
export function replayStoredTrace({ content, request }: { content: Uint8Array; request: ComparisonRequest }) {
  const rows: (StepRow & { strategy: number })[] = [];
  const result = compareTrace(unpackTrace(content), request, (strategy, row) => rows.push({ ...row, strategy }));
  const stepBatches = Array.from({ length: Math.ceil(rows.length / ROWS_PER_BATCH) }, (_, batch) =>
    JSON.stringify(rows.slice(batch * ROWS_PER_BATCH, (batch + 1) * ROWS_PER_BATCH)),
  );
  return { result, stepBatches };
}

export function concludeComparison({
  request,
  traces,
  generated,
}: {
  request: ComparisonRequest;
  traces: TraceComparison[];
  generated: boolean;
}) {
  const candidates = request.specs.map((spec, index) => ({
    strategy: parseSpec(spec),
    outcomes: outcomesOf(traces, index),
  }));
  return {
    report: toReport(request, traces, { generated }),
    verdicts: verdictsByFloor(judge(outcomesOf(traces, 0), candidates.slice(1))),
  };
}
