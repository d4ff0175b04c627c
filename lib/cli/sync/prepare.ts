import type { TraceFile } from "@/lib/engine/importers/format";
import { exportTrace } from "@/lib/engine/importers/formats/turnweigh";
import type { TrialResult } from "@/lib/engine/importers/harbor";
import { sum } from "@/lib/engine/stats/basics";
import { fingerprint } from "@/lib/engine/trace/call-keys";
import { toFigures } from "@/lib/engine/trace/figures/reduce";
import { maskSecrets, maskTrace } from "@/lib/engine/trace/secrets";
import type { Trace } from "@/lib/engine/trace/types";
import { type Failure, importListed } from "@/lib/library/reading/files";
import { parseJson } from "../files";
import { repositoryAt } from "./git";
import { outerName } from "./names";
import type { Source } from "./source";

/** All that leaves the machine for one file. `bytes` are in Turnweigh's own format, and never the file's. */
export interface Parcel extends TraceFile {
  /** Its name here, which the server may not be told. */
  source: string;
  folders: string[];
  repository: string | null;
  secretsMasked: number;
}

export interface Prepared {
  parcels: Parcel[];
  failures: Failure[];
  /** The conversation of a source that holds one log. */
  session?: string;
  /** Why some of its logs are in no parcel. */
  why?: "excluded" | "running";
}

export interface Rules {
  /** With it, no text is sent. */
  hashKey: string | null;
  holdsBack?(log: Trace, session: string | undefined): Prepared["why"];
}

const NEWLINE = 0x0a;

/** The agent may be in the middle of a line, which the next sync then takes. */
function wholeLines({ name, bytes }: TraceFile): Uint8Array {
  if (!name.endsWith(".jsonl")) return bytes;
  const end = bytes.lastIndexOf(NEWLINE) + 1;
  const last = new TextDecoder().decode(bytes.subarray(end));
  return last.startsWith("{") && parseJson(last) === undefined ? bytes.subarray(0, end) : bytes;
}

function sessionOf({ format, partOf, sessionId }: Trace): string | undefined {
  const id = partOf ?? sessionId;
  return id === null ? undefined : fingerprint(format, id);
}

type Named = Pick<Source, "name" | "format">;

function toParcel(source: Named, logs: Trace[], hashKey: string | null): Parcel {
  const folders = [...new Set(logs.flatMap(({ project }) => project ?? []))];
  const repositories = [...new Set(folders.map(repositoryAt))];
  for (const log of logs) log.secretsMasked = maskTrace(log) + (log.secretsMasked ?? 0) || undefined;
  const secretsMasked = sum(logs.map((log) => log.secretsMasked ?? 0));
  const lines = logs.map((log) => Buffer.from(exportTrace(hashKey ? toFigures(log, hashKey) : log)));
  const repository = repositories.length === 1 ? (repositories[0] ?? null) : null;
  return {
    source: source.name,
    name: outerName(source, hashKey),
    bytes: Buffer.concat(lines),
    folders,
    repository,
    secretsMasked,
  };
}

/** Harbor's file also holds the agent's settings. */
function trialParcel(source: Named, { taskId, outcome }: TrialResult, hashKey: string | null): Parcel {
  const { text, count } = maskSecrets(
    JSON.stringify({ task_name: taskId, verifier_result: { rewards: { reward: outcome } } }),
  );
  const name = outerName(source, hashKey);
  return { source: source.name, name, bytes: Buffer.from(text), folders: [], repository: null, secretsMasked: count };
}

/** Reads a source as the server would, and masks it once its tokens are counted, so that no figure changes. */
export function prepare(source: Omit<Source, "id" | "stamp">, { hashKey, holdsBack }: Rules): Prepared {
  const prepared: Prepared = { parcels: [], failures: [] };
  const file = source.read();
  if ("error" in file) return { ...prepared, failures: [{ ...file, name: source.name }] };
  const sessions: (string | undefined)[] = [];
  for (const result of importListed({ name: source.name, sizeBytes: null, bytes: wholeLines(file) })) {
    if ("error" in result) prepared.failures.push(result);
    if ("trial" in result) prepared.parcels.push(trialParcel(result, result.trial, hashKey));
    if (!("traces" in result)) continue;
    const logs = result.traces.filter(({ format }) => format === (source.format ?? format));
    for (const log of logs) log.project ??= source.folder?.() ?? null;
    sessions.push(...logs.map(sessionOf));
    const reasons = logs.map((log) => holdsBack?.(log, sessionOf(log)));
    const kept = logs.filter((_, position) => !reasons[position]);
    prepared.why ??= reasons.find(Boolean);
    if (kept.length > 0) prepared.parcels.push(toParcel({ ...source, name: result.name }, kept, hashKey));
  }
  return { ...prepared, session: sessions.length === 1 ? sessions[0] : undefined };
}
