import { anthropicUsage, hasAnthropicUsage } from "../dialects/anthropic";
import { fromLangChain, langChainFacts } from "../dialects/langchain";
import { chatFacts } from "../dialects/openai-chat";
import { uniqueId } from "../dialects/shared";
import { amount, type Fields, fields, isFields, latency, list, text } from "../fields";
import type { Format } from "../format";
import { type Observed, readObserved, utcTime } from "../observed";
import { structured } from "../otel/attributes";

export const langsmith: Format = {
  id: "langsmith",
  label: "LangSmith",
  detect: (record) => runsOf(record).some((run) => "run_type" in run),
  read(records) {
    const runs = new Map<unknown, Fields>();
    // An ingest log has each run twice: its start with the inputs, and its end with the outputs.
    for (const record of records) for (const run of runsOf(record)) runs.set(run.id, merge(runs.get(run.id), run));
    const traces = new Map<unknown, Fields[]>();
    for (const run of runs.values()) {
      if (run.run_type !== "llm") continue;
      const traceId = run.trace_id ?? run.id;
      if (!traces.get(traceId)?.push(run)) traces.set(traceId, [run]);
    }
    return Array.from(traces, ([traceId, calls]) => {
      // A wrapper around a model is a run of this type too, and repeats the usage of the run inside it.
      const outer = new Set(calls.map((run) => run.parent_run_id));
      return {
        ...readObserved(calls.filter((run) => !outer.has(run.id)).map(readRun)),
        sessionId: uniqueId(text(traceId)),
        project: text(calls[0]?.session_name),
      };
    });
  },
};

function runsOf(record: unknown): Fields[] {
  const body = fields(record);
  if (text(body.id) && ("run_type" in body || "dotted_order" in body))
    return [body, ...list(body.child_runs).flatMap(runsOf)];
  return [body.runs, body.post, body.patch].flatMap(list).flatMap(runsOf);
}

function merge(earlier: Fields | undefined, later: Fields): Fields {
  const isGiven = ([, value]: [string, unknown]) => (isFields(value) ? Object.keys(value).length > 0 : value != null);
  const given = Object.fromEntries(Object.entries(later).filter(isGiven));
  return { ...earlier, ...given, extra: { ...fields(earlier?.extra), ...fields(later.extra) } };
}

function readRun(run: Fields): Observed {
  const outputs = fields(run.outputs);
  const extra = fields(run.extra);
  const generation = fields(list(outputs.generations).flat()[0]);
  const reply = langChainFacts(fromLangChain(fields(generation.message)) ?? outputs);
  const usage =
    reply.usage ??
    (hasAnthropicUsage(outputs) ? anthropicUsage(outputs.usage) : null) ??
    chatFacts({ usage: outputs.usage ?? fields(outputs.llm_output).token_usage }).usage ??
    chatFacts({ usage: run }).usage;
  return {
    input: run.inputs && { tools: fields(extra.invocation_params).tools, ...fields(run.inputs) },
    output: run.outputs,
    facts: {
      id: uniqueId(reply.id) ?? text(run.id),
      model: reply.model ?? text(outputs.model) ?? text(fields(extra.metadata).ls_model_name),
      at: utcTime(run.start_time),
      ...latency(utcTime(run.start_time), utcTime(run.end_time)),
      usage,
      loggedCostUsd: amount(structured(run.total_cost)) || null,
    },
  };
}
