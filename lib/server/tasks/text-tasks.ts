import { gunzipSync, gzipSync } from "node:zlib";
import { spanWithoutText } from "@/lib/engine/importers/otel/reduced";
import { toFigures } from "@/lib/engine/trace/figures/reduce";
import { outliner } from "@/lib/engine/trace/outline";
import { packTrace } from "@/lib/engine/trace/pack";
import type { Trace } from "@/lib/engine/trace/types";
import { onTrace } from "./crossing";

function quotedFrom({ name, title, threads }: Trace, quotes: string[]): string[] {
  const texts = threads.flatMap(({ blocks }) => blocks.flatMap(({ text }) => text || []));
  return quotes.filter((quote) => quote === name || quote === title || texts.some((text) => text.includes(quote)));
}

/** A stored log or version without its text. `content` is null if it had none, and `quoted` are those of `quotes` that it held. */
export const reducePacked = onTrace((trace, { hashKey, quotes }: { hashKey: string; quotes: string[] }) => {
  // By these it belongs to a project, and its spend must not move to another.
  const reduced = { ...toFigures(trace, hashKey), project: trace.project, branch: trace.branch };
  const isSame =
    reduced.name === trace.name &&
    trace.title === null &&
    reduced.threads.every((thread, index) => thread === trace.threads[index]) &&
    JSON.stringify([reduced.tags, reduced.warnings]) === JSON.stringify([trace.tags, trace.warnings]);
  return {
    name: reduced.name,
    marks: outliner()(reduced).marks,
    content: isSame ? null : packTrace(reduced),
    quoted: quotedFrom(trace, quotes),
  };
});

type StoredSpan = { spanId: string; content: Uint8Array };

/** Those that change. An agent's report of usage holds no text. */
export function reduceStoredSpans({ stored, hashKey }: { stored: StoredSpan[]; hashKey: string }): StoredSpan[] {
  return stored.flatMap(({ spanId, content }) => {
    const span = JSON.parse(gunzipSync(content).toString());
    const reduced = "agent" in span ? span : spanWithoutText(span, hashKey);
    return reduced === span ? [] : { spanId, content: gzipSync(`${JSON.stringify(reduced)}\n`) };
  });
}
