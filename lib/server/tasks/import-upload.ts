import { createHash } from "node:crypto";
import { type PriceBook, type Pricing, priceBook } from "@/lib/engine/billing/price-book";
import { importFile } from "@/lib/engine/importers";
import { expandFile } from "@/lib/engine/importers/archives";
import { bundleMembers } from "@/lib/engine/importers/archives/event-folders";
import { ImportError, statusOf } from "@/lib/engine/importers/error";
import type { TraceFile } from "@/lib/engine/importers/format";
import { readTrialResult, trialFolderOf } from "@/lib/engine/importers/harbor";
import { tooLongForString } from "@/lib/engine/importers/limits";
import { sum } from "@/lib/engine/stats/basics";
import { fingerprint } from "@/lib/engine/trace/call-keys";
import { keptTextOf } from "@/lib/engine/trace/content/block";
import { toFigures } from "@/lib/engine/trace/figures/reduce";
import { joinLogs, type Surroundings } from "@/lib/engine/trace/join";
import { outliner } from "@/lib/engine/trace/outline";
import { packTrace, unpackTrace } from "@/lib/engine/trace/pack";
import { repositoryOf } from "@/lib/engine/trace/repository";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import type { Trace } from "@/lib/engine/trace/types";
import { LIMITS } from "@/lib/server/limits";
import { maskForStorage, packFile } from "./masking";
import { figuresOf } from "./trace-figures";

export type ImportedFile = ReturnType<typeof importOne>;
export type ImportedResult = { name: string; trial: { key: string } & Pick<Trace, "taskId" | "outcome"> };
export type StoredTrace = ReturnType<typeof toStored>;
type StoredLog = { content: Uint8Array; secretsMasked: number };
export type UnreadFile = { name: string; status: "skipped" | "failed"; error: string };

/**
 * Turns one upload, which may be an archive, into rows ready to store. A bad file does not stop the others.
 * With `hashKey`, they hold no text.
 */
export function importUpload({
  pricing,
  hashKey,
  ...upload
}: TraceFile & { pricing: Pricing; hashKey?: string | null }) {
  const prices = priceBook(pricing);
  const results = orRefusal(upload, () =>
    Array.from(bundleMembers(expandFile(upload, LIMITS)), (file) =>
      orRefusal(file, () => importResult(file) ?? importOne(file, prices, hashKey)),
    ),
  );
  return [results].flat();
}

function orRefusal<Result>(file: TraceFile, read: (file: TraceFile) => Result): Result | UnreadFile {
  try {
    return read(file);
  } catch (error) {
    // A trace is packed as one string.
    const refusal = String(error) === "RangeError: Invalid string length" ? tooLongForString("A trace's text") : error;
    if (!(refusal instanceof ImportError)) throw error;
    return { name: file.name, status: statusOf(refusal.code), error: maskSecrets(refusal.message).text };
  }
}

function importOne(file: TraceFile, prices: PriceBook, hashKey?: string | null) {
  const outline = outliner();
  const logs = importFile(file, LIMITS).map((read) => {
    const trialKey = trialKeyOf(trialFolderOf(read, file.name));
    // The outline is of the masked text, so that an export matches the log that it came from.
    const secretsMasked = maskForStorage(read) + (read.secretsMasked ?? 0);
    const log = hashKey ? toFigures(read, hashKey) : read;
    const prepared = toStored(joinLogs([log], { copiedKeys: [], result: null }), secretsMasked, prices);
    return { ...prepared, outline: outline(log), trialKey, generated: log.generated === true };
  });
  // Without content, the file is not kept.
  const content = hashKey ? new Uint8Array() : packFile(file.bytes);
  const sha256 = createHash("sha256").update(file.bytes).digest("hex");
  return { name: file.name, sha256, sizeBytes: file.bytes.length, content, logs };
}

/** Files sent without a folder may be of any trial, and a wrong outcome is worse than none. */
function trialKeyOf(folder: string | null): string | null {
  return folder === null || folder === "." ? null : fingerprint(folder);
}

function importResult(file: TraceFile): ImportedResult | null {
  const result = readTrialResult(file, LIMITS);
  if (!result) return null;
  const key = trialKeyOf(result.folder);
  if (key === null) {
    throw new ImportError("not-a-trace", "This is a Harbor result. Upload its whole folder, to match its trajectory.");
  }
  return {
    name: file.name,
    trial: { key, taskId: result.taskId && maskSecrets(result.taskId).text, outcome: result.outcome },
  };
}

/** Joins stored logs, which are already masked, into a trace's next version. */
export function joinPacked({ logs, pricing, ...surroundings }: Surroundings & { logs: StoredLog[]; pricing: Pricing }) {
  const trace = joinLogs(
    logs.map(({ content }) => unpackTrace(content)),
    surroundings,
  );
  return toStored(trace, sum(logs.map((log) => log.secretsMasked)), priceBook(pricing));
}

export function prepareTrace(trace: Trace, prices: PriceBook) {
  return toStored(trace, maskForStorage(trace), prices);
}

export function toStored(trace: Trace, secretsMasked: number, prices: PriceBook) {
  const { name, title, format, sessionId, project, branch, taskId, outcome, tags } = trace;
  const row = {
    ...{ name, title, format, sessionId, project, branch, tags, secretsMasked },
    loggedRepository: repositoryOf(trace.repository),
    subscription: trace.subscription ?? null,
    keptText: keptTextOf(trace),
    loggedTaskId: taskId,
    loggedOutcome: outcome,
    ...figuresOf(trace, prices),
  };
  return { row, content: packTrace(trace) };
}
