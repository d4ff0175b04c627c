import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { type PriceBook, type Pricing, priceBook } from "@/lib/billing/price-book";
import { summarizeTrace } from "@/lib/billing/summary";
import { importFile } from "@/lib/importers";
import { expandFile } from "@/lib/importers/archives";
import { ImportError } from "@/lib/importers/error";
import type { TraceFile } from "@/lib/importers/format";
import { LIMITS } from "@/lib/importers/limits";
import { packTrace } from "@/lib/trace/pack";
import { maskSecrets, maskTrace } from "@/lib/trace/secrets";
import type { Trace } from "@/lib/trace/types";

// A file is masked as one string, and V8's strings end just short of 512 MiB.
const STORED_LIMITS = { ...LIMITS, fileBytes: 500 * 2 ** 20 };

export type ImportedFile = ReturnType<typeof importOne>;
type RefusedFile = { name: string; error: string };

/** Turns one upload, which may be an archive, into rows ready to store. A bad file does not stop the others. */
export function importUpload({ pricing, ...upload }: TraceFile & { pricing: Pricing }): (ImportedFile | RefusedFile)[] {
  const prices = priceBook(pricing);
  const results = orRefusal(upload, () =>
    Array.from(expandFile(upload, STORED_LIMITS), (file) => orRefusal(file, () => importOne(file, prices))),
  );
  return [results].flat();
}

function orRefusal<Result>(file: TraceFile, read: (file: TraceFile) => Result): Result | RefusedFile {
  try {
    return read(file);
  } catch (error) {
    if (error instanceof ImportError) return { name: file.name, error: maskSecrets(error.message).text };
    throw error;
  }
}

function importOne(file: TraceFile, prices: PriceBook) {
  const traces = importFile(file).map((trace) => prepareTrace(trace, prices));
  const content: Uint8Array = gzipSync(maskSecrets(new TextDecoder().decode(file.bytes)).text);
  const sha256 = createHash("sha256").update(file.bytes).digest("hex");
  return { name: file.name, sha256, sizeBytes: file.bytes.length, content, traces };
}

export function prepareTrace(trace: Trace, prices: PriceBook) {
  const secretsMasked = maskTrace(trace);
  const { recorded, peakPrompt, startedAt, endedAt, ...summary } = summarizeTrace(trace, prices);
  const { name, title, format, sessionId, project, branch, taskId, outcome, tags } = trace;
  const row = {
    ...{ name, title, format, sessionId, project, branch, taskId, outcome, tags, secretsMasked },
    ...summary,
    inputTokens: recorded?.input ?? null,
    cacheReadTokens: recorded?.cacheRead ?? null,
    cacheWriteTokens: recorded?.cacheWrite ?? null,
    outputTokens: recorded?.output ?? null,
    peakPromptTokens: peakPrompt,
    startedAt: toDate(startedAt),
    endedAt: toDate(endedAt),
  };
  return { row, content: packTrace(trace) };
}

/** A log's clock can say anything, and Postgres reads only four-digit years in this notation. */
function toDate(epochMs: number | null): Date | null {
  return epochMs !== null && epochMs >= 0 && epochMs < Date.UTC(10_000, 0) ? new Date(epochMs) : null;
}
