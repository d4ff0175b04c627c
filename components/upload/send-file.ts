import type { FileResult } from "@/lib/services/traces/upload";

type Answer = { files: FileResult[] } | { error: { message: string } } | null;

/** Uploads one file, and resolves to its results even if it fails. `fetch` cannot report an upload's progress. */
export function sendFile(
  file: File,
  name: string,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<FileResult[]> {
  return new Promise((resolve) => {
    const fail = (error: string) => resolve([{ name, status: "failed", error }]);
    if (signal.aborted) return fail("Cancelled.");

    const request = new XMLHttpRequest();
    request.open("POST", `/api/uploads?${new URLSearchParams({ name })}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.upload.onload = () => {
      // From here the server imports the file whatever the browser does, so its result is worth waiting for.
      signal.removeEventListener("abort", abort);
      onProgress(1);
    };
    request.onabort = () => fail("Cancelled.");
    request.onerror = () => fail("The connection was lost, or the file changed while it was being sent. Try again.");
    request.onload = () => {
      const answer: Answer = request.response;
      if (answer && "files" in answer) resolve(answer.files);
      else fail(answer?.error.message ?? `The server answered with status ${request.status}.`);
    };
    const abort = () => request.abort();
    signal.addEventListener("abort", abort);
    request.send(file);
  });
}
