import { endUpload } from "@/app/(app)/traces/(list)/actions";
import type { FileResult } from "@/lib/server/services/traces/upload";
import type { UploadedTrace } from "@/lib/server/services/traces/uploaded";

/** A server action's body is limited to 1 MB. */
const FILES_AT_ONCE = 200;
const IDS_AT_ONCE = 10_000;

export function traceIdsOf(results: FileResult[]): string[] {
  return [...new Set(results.flatMap((result) => ("traces" in result ? result.traces : [])).map(({ id }) => id))];
}

/**
 * Tells the server of the files that it may not have been sent, and asks for the traces' final figures, since each file's
 * answer knew only the files before it. Without a connection, it gives null.
 */
export async function concludeUploads(
  traceIds: string[],
  results: FileResult[],
): Promise<Record<string, UploadedTrace> | null> {
  const ids = [...traceIds];
  const files = results.filter(({ status }) => status === "failed" || status === "duplicate");
  const figures: Record<string, UploadedTrace> = {};
  while (ids.length + files.length > 0) {
    const answer = await endUpload({
      ids: ids.splice(0, IDS_AT_ONCE),
      files: files
        .splice(0, FILES_AT_ONCE)
        .map(({ name, ...file }) => ("error" in file ? { name, status: "failed", error: file.error } : { name })),
    }).catch(() => null);
    if (!answer?.ok) return null;
    for (const trace of answer.value) figures[trace.id] = trace;
  }
  return figures;
}

/** A file whose traces have all been deleted has no result any more. */
export function withoutDeleted(results: FileResult[], deleted: Set<string>): FileResult[] {
  return results.flatMap((result) => {
    if (!("traces" in result) || result.traces.length === 0) return result;
    const traces = result.traces.filter(({ id }) => !deleted.has(id));
    return traces.length > 0 ? { ...result, traces } : [];
  });
}
