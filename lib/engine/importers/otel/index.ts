import { entryOf } from "@/lib/engine/lists";
import { type LoggedCall, rebuildRun } from "../conversations";
import type { Format, Reading } from "../format";
import { attributeCount } from "./attributes";
import { kindOf, type SpanCall, VOCABULARIES, vocabularyOf } from "./calls";
import { ancestors, byTime, distinctCalls } from "./distinct-calls";
import { readSpans, type Span } from "./spans";
import { toolResult } from "./vocabularies/gen-ai";
import { readingOf } from "./vocabularies/reduced";

/** One format for each vocabulary. They share a reader, since one file and even one trace can mix them. */
export const OTEL_FORMATS: Format[] = VOCABULARIES.map((vocabulary) => ({
  id: vocabulary.id,
  label: vocabulary.label,
  detect: (record) => readSpans(record).some((span) => vocabularyOf(span) === vocabulary),
  read(records) {
    const traces = new Map<string, Map<string, Span>>();
    for (const record of records) {
      for (const span of readSpans(record)) entryOf(traces, span.traceId, () => new Map()).set(span.spanId, span);
    }
    return [...traces.values()].flatMap(readTrace);
  },
}));

const AGGREGATED = "gen_ai.aggregated_usage.";
const NO_MESSAGES =
  "The spans hold no prompts, so there is no text for a strategy to shorten. Turn on message capture in the instrumentation.";
const NOT_KEPT = "Only the spans' usage was kept, so this trace has a bill and no sizes to find savings in.";

function warningsOf(calls: SpanCall[]): string[] {
  if (calls.some(({ span }) => readingOf(span.attributes))) return [NOT_KEPT];
  return calls.some(hasMessages) ? [] : [NO_MESSAGES];
}

function readTrace(spans: ReadonlyMap<string, Span>): Reading[] {
  const calls = distinctCalls(spans);
  const [first] = calls;
  if (!first) return [];
  const { traceId, serviceName } = first.span;
  return [
    {
      format: first.vocabulary.id,
      sessionId: /^[0-9a-f]{32}$/.test(traceId) ? traceId : null,
      project: serviceName?.startsWith("unknown_service") ? null : serviceName,
      threads: rebuildRun(withHistories(calls, [...spans.values()])),
      ...totalOf(spans, calls),
      warnings: warningsOf(calls),
    },
  ];
}

/** Pydantic AI sums a run's calls on its span. Other agents' sums span several runs, or hold only the last call. */
function totalOf(spans: ReadonlyMap<string, Span>, calls: SpanCall[]): Pick<Reading, "loggedTotal"> {
  const [run, ...others] = [...spans.values()].filter(({ attributes }) => `${AGGREGATED}input_tokens` in attributes);
  const isWhole = run && others.length === 0 && calls.every((call) => [...ancestors(call.span, spans)].includes(run));
  if (!isWhole) return {};
  const tokens = (side: string) => attributeCount(run.attributes, `${AGGREGATED}${side}_tokens`) ?? 0;
  const usage = { input: tokens("input"), cacheRead: null, cacheWrite: null, output: tokens("output") };
  return { loggedTotal: { usage, costUsd: null } };
}

const hasMessages = (call: SpanCall) => call.prompt.some(({ kind }) => kind !== "tools");

/** A call logged without its prompt goes on from the call before, with what the tools returned in between. */
function* withHistories(calls: SpanCall[], spans: Span[]): Generator<LoggedCall> {
  const tools = spans.filter((span) => kindOf(span) === "tool").sort(byTime);
  let nextTool = 0;
  for (const [index, call] of calls.entries()) {
    const firstTool = nextTool;
    while ((tools[nextTool]?.startTime ?? Infinity) < (call.span.startTime ?? 0)) nextTool += 1;
    const previous = calls[index - 1];
    if (!previous || hasMessages(call)) yield call;
    else {
      const asked = previous.reply.filter(({ kind }) => kind === "tool-call");
      const prompt = tools
        .slice(firstTool, nextTool)
        .flatMap((tool, at) => toolResult(tool.attributes, asked[at]?.ref));
      yield { ...call, prompt, continues: previous.facts.id };
    }
  }
}
