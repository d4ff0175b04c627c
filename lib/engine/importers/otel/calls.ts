import type { LoggedCall } from "../conversations";
import { uniqueId, withHiddenReasoning } from "../dialects/shared";
import { latency } from "../fields";
import type { Span } from "./spans";
import { aiSdk } from "./vocabularies/ai-sdk";
import { genAi } from "./vocabularies/gen-ai";
import { openInference } from "./vocabularies/openinference";
import { readingOf } from "./vocabularies/reduced";
import type { Vocabulary } from "./vocabularies/vocabulary";

/** The first to know a span reads it. The other two repeat some of the GenAI names, so those come last. */
export const VOCABULARIES = [aiSdk, openInference, genAi];

export interface SpanCall extends LoggedCall {
  span: Span;
  vocabulary: Vocabulary;
  /** Equal for calls that wrote the same. Null for one that wrote nothing. */
  replyKey: string | null;
}

export function vocabularyOf({ attributes }: Span): Vocabulary | undefined {
  const reading = readingOf(attributes);
  return VOCABULARIES.find(({ id, kind }) => (reading ? id === reading.vocabulary : kind(attributes) !== null));
}

export const kindOf = (span: Span) => readingOf(span.attributes)?.kind ?? vocabularyOf(span)?.kind(span.attributes);

function keyOf(reply: LoggedCall["reply"]): string | null {
  const said = reply.flatMap((draft) => (draft.kind === "reasoning" ? [] : [draft.tool ?? draft.text]));
  return reply.length > 0 ? JSON.stringify(said) : null;
}

/** The request to a model that a span records, if it records one. */
export function readCall(span: Span): SpanCall | null {
  const vocabulary = vocabularyOf(span);
  if (!vocabulary || kindOf(span) !== "call") return null;
  const { facts: known, reply: replyKey = null } = readingOf(span.attributes) ?? {};
  if (known) return { span, vocabulary, prompt: [], reply: [], replyKey, facts: known };
  const { prompt, reply: written, facts } = vocabulary.call(span.attributes);
  // A result that is known only from its tool's span needs an id to answer.
  const linked = written.map((draft, index) =>
    draft.kind === "tool-call" ? { ...draft, ref: draft.ref ?? `${span.spanId}.${index}` } : draft,
  );
  const reply = withHiddenReasoning(linked, facts);

  return {
    ...{ span, vocabulary, prompt, reply },
    replyKey: keyOf(reply),
    facts: {
      ...facts,
      id: uniqueId(facts.id) ?? `${span.traceId}:${span.spanId}`,
      at: span.startTime,
      ...latency(span.startTime, span.endTime),
    },
  };
}
