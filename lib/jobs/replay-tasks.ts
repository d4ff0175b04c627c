import { storableJson } from "@/db/columns";
import { type ComparisonRequest, compareTrace, type TraceComparison, toReport } from "@/lib/replay/compare";
import type { StepRow } from "@/lib/replay/replay-trace";
import { tallyCostUsd } from "@/lib/replay/tally";
import { finalists, toSearch } from "@/lib/search/search";
import { parseSpec } from "@/lib/strategies/spec";
import { unpackTrace } from "@/lib/trace/pack";
import { advise } from "@/lib/verdict/advice";
import { DEFAULT_FLOOR, FLOORS } from "@/lib/verdict/floors";

// Results pass through the calling thread as JSON text, which it hands to Postgres and back without reading.

const ROWS_PER_BATCH = 2000;

const parseResults = (texts: string[]) => texts.map((text): TraceComparison => JSON.parse(text));

export function replayStoredTrace({
  content,
  request,
  keepSteps,
}: {
  content: Uint8Array;
  request: ComparisonRequest;
  keepSteps: boolean;
}) {
  const rows: (StepRow & { strategy: number })[] = [];
  const result = compareTrace(
    unpackTrace(content),
    request,
    keepSteps ? (strategy, row) => rows.push({ ...row, strategy }) : undefined,
  );
  const stepBatches = Array.from({ length: Math.ceil(rows.length / ROWS_PER_BATCH) }, (_, batch) =>
    JSON.stringify(rows.slice(batch * ROWS_PER_BATCH, (batch + 1) * ROWS_PER_BATCH)),
  );
  return { result: storableJson(result), stepBatches };
}

export function concludeSearch({ specs, results, count }: { specs: string[]; results: string[]; count: number }) {
  const search = toSearch(specs, parseResults(results));
  const { settingsTried, points, adviceAt } = search;
  return {
    search: { settingsTried, points },
    advice: FLOORS.map(adviceAt),
    finalists: finalists(search, DEFAULT_FLOOR, count),
  };
}

export function concludeComparison({
  request,
  results,
  generated,
}: {
  request: ComparisonRequest;
  results: string[];
  generated: boolean;
}) {
  const traces = parseResults(results);
  return {
    report: toReport(request, traces, { generated }),
    advice: FLOORS.map(advise(traces, request.specs.map(parseSpec))),
    unpriced: traces.flatMap(({ outcomes: [baseline] }, position) =>
      baseline && tallyCostUsd(baseline.tally) === null ? position : [],
    ),
  };
}
