import { inThisWorkspace } from "@/components/ui/navigation";
import { CONNECTION_LOST } from "@/components/ui/post";
import type { FileResult } from "@/lib/server/services/traces/upload";

type Answer = { files: FileResult[] } | { error: { message: string } } | null;

/** A signed-out user and an absent server would fail every later file too. */
const STOPS = [401, 502, 503, 504];

/** Uploads one file, and rejects if trying again later could help. `fetch` cannot report an upload's progress. */
export function sendFile(
  file: File,
  name: string,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<FileResult[]> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open("POST", inThisWorkspace(`/api/uploads?${new URLSearchParams({ name })}`));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.upload.onload = () => {
      // From here the server imports the file whatever the browser does, so its result is worth waiting for.
      signal.removeEventListener("abort", abort);
      onProgress(1);
    };
    request.onabort = () => reject(signal.reason);
    request.onerror = () => reject(new Error(CONNECTION_LOST));
    request.onload = () => {
      const answer: Answer = request.response;
      if (answer && "files" in answer) return resolve(answer.files);
      const error = answer?.error.message ?? `The server answered with status ${request.status}.`;
      if (STOPS.includes(request.status)) reject(new Error(error));
      else resolve([{ name, status: "failed", error }]);
    };
    const abort = () => request.abort();
    signal.addEventListener("abort", abort);
    request.send(file);
  });
}
