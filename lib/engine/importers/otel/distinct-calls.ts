import { completed } from "../dialects/reported";
import { kindOf, readCall, type SpanCall } from "./calls";
import type { Span } from "./spans";
import { readingOf } from "./vocabularies/reduced";

// Ends the search in a file whose parents form a ring.
const MAX_DEPTH = 200;

/** The calls among one trace's spans, each once however many spans report it, in the order they were made. */
export function distinctCalls(spans: ReadonlyMap<string, Span>): SpanCall[] {
  const calls = [...spans.values()].flatMap((span) => readCall(span) ?? []);
  return withoutTwins(innermost(calls, spans).sort(byTurn));
}

/**
 * The JavaScript SDK cuts a start to the millisecond and adds the duration, so the ends of quick calls do not tell
 * their order either. Of two that start together, the one with more history is the later.
 */
function byTurn(a: SpanCall, b: SpanCall): number {
  return (a.span.startTime === b.span.startTime && a.prompt.length - b.prompt.length) || byTime(a.span, b.span);
}

/** By start, and then by end, since a coarse clock can give quick calls one start. */
export function byTime(a: Span, b: Span): number {
  return (a.startTime ?? 0) - (b.startTime ?? 0) || (a.endTime ?? 0) - (b.endTime ?? 0);
}

/** A framework's span around a client's reports the same call. A call made inside a tool is another one. */
function innermost(calls: SpanCall[], spans: ReadonlyMap<string, Span>): SpanCall[] {
  const bySpan = new Map(calls.map((call) => [call.span, call]));
  const wrappers = new Map<SpanCall, SpanCall[]>();
  const innerCounts = new Map<SpanCall, number>();
  for (const call of calls) {
    const around = [...ancestors(call.span, spans)].flatMap((span) => bySpan.get(span) ?? []);
    wrappers.set(call, around);
    if (around[0]) innerCounts.set(around[0], (innerCounts.get(around[0]) ?? 0) + 1);
  }
  return calls
    .filter((call) => !innerCounts.has(call))
    .map((call) => {
      let merged = call;
      for (const wrapper of wrappers.get(call) ?? []) {
        // A wrapper of several calls holds their sum, or the last one's figures.
        if (innerCounts.get(wrapper) !== 1) break;
        merged = merge(merged, wrapper);
      }
      return merged;
    });
}

/** The spans around one, up to the nearest tool's. */
export function* ancestors(span: Span, spans: ReadonlyMap<string, Span>): Generator<Span> {
  let parent = spans.get(span.parentSpanId ?? "");
  for (let depth = 0; parent && parent !== span && kindOf(parent) !== "tool" && depth < MAX_DEPTH; depth++) {
    yield parent;
    parent = spans.get(parent.parentSpanId ?? "");
  }
}

/** Two instrumentors can log one call on separate branches: at the same time, and with the same reply. */
function withoutTwins(calls: SpanCall[]): SpanCall[] {
  const distinct: SpanCall[] = [];
  const latestByReply = new Map<string | null, number>();
  for (const call of calls) {
    const reply = call.replyKey;
    const index = latestByReply.get(reply) ?? -1;
    const earlier = distinct[index];
    if (earlier && reply !== null && isTwin(earlier, call)) {
      distinct[index] = merge(call, earlier);
      latestByReply.delete(reply);
    } else latestByReply.set(reply, distinct.push(call) - 1);
  }
  return distinct;
}

function isTwin(earlier: SpanCall, later: SpanCall): boolean {
  const overlaps = (later.span.startTime ?? Infinity) < (earlier.span.endTime ?? 0);
  const [first, second] = [earlier.facts.usage, later.facts.usage];
  const sameSize = !first || !second || first.output === second.output;
  return overlaps && sameSize && earlier.span.scopeName !== later.span.scopeName;
}

const hasPrompt = ({ prompt, span }: SpanCall) => prompt.length > 0 || readingOf(span.attributes)?.hadPrompt;

/** The inner span is nearer the provider. The outer one gives what it lacks, such as messages or cache figures. */
function merge(inner: SpanCall, outer: SpanCall): SpanCall {
  const usages = [inner.facts.usage, outer.facts.usage];
  return {
    ...(hasPrompt(inner) || !hasPrompt(outer) ? inner : outer),
    span: inner.span,
    facts: {
      ...inner.facts,
      model: inner.facts.model ?? outer.facts.model,
      usage: usages.reduce(completed, usages.find((usage) => usage?.cacheRead != null) ?? null),
      loggedCostUsd: inner.facts.loggedCostUsd ?? outer.facts.loggedCostUsd,
    },
  };
}
