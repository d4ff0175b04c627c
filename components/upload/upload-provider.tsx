"use client";

import { useRouter } from "next/navigation";
import pLimit from "p-limit";
import { createContext, type ReactNode, use, useRef, useState } from "react";
import type { FileWithPath } from "react-dropzone";
import { formatBytes } from "@/lib/format";
import type { FileResult } from "@/lib/services/traces/upload";
import { sendFile } from "./send-file";

export interface Upload {
  id: number;
  name: string;
  /** The share that has been sent, or null while it waits its turn. */
  sent: number | null;
  results: FileResult[] | null;
}

interface Uploads {
  uploads: Upload[];
  add(files: FileWithPath[]): void;
  cancel(): void;
  dismiss(): void;
}

const UploadContext = createContext<Uploads | null>(null);

// Two at a time leave the server a thread for pages.
const limit = pLimit(2);
let nextId = 0;

/** Lives in the layout, so that uploads carry on while the user looks at other pages. */
export function UploadProvider({ maxBytes, children }: { maxBytes: number; children: ReactNode }) {
  const router = useRouter();
  const [uploads, setUploads] = useState<Upload[]>([]);
  const cancellation = useRef(new AbortController());

  const update = (id: number, change: Partial<Upload>) =>
    setUploads((all) => all.map((upload) => (upload.id === id ? { ...upload, ...change } : upload)));

  async function send(file: File, { id, name }: Upload, signal: AbortSignal) {
    const error = `The file is over the limit of ${formatBytes(maxBytes)} (TURNWEIGH_MAX_UPLOAD_MB).`;
    const results: FileResult[] =
      file.size > maxBytes
        ? [{ name, status: "failed", error }]
        : await limit(() => sendFile(file, name, signal, (sent) => update(id, { sent })));
    update(id, { results });
    return results;
  }

  async function add(files: FileWithPath[]) {
    const batch = files.map((file) => {
      const name = (file.webkitRelativePath || file.path || file.name).replace(/^\.?\//, "");
      return { file, upload: { id: nextId++, name, sent: null, results: null } };
    });
    setUploads((all) => [...(all.every(({ results }) => results) ? [] : all), ...batch.map(({ upload }) => upload)]);
    const results = await Promise.all(batch.map(({ file, upload }) => send(file, upload, cancellation.current.signal)));
    if (results.flat().some(({ status }) => status !== "failed")) router.refresh();
  }

  function cancel() {
    cancellation.current.abort();
    cancellation.current = new AbortController();
  }

  return <UploadContext value={{ uploads, add, cancel, dismiss: () => setUploads([]) }}>{children}</UploadContext>;
}

export function useUploads(): Uploads {
  const uploads = use(UploadContext);
  if (!uploads) throw new Error("useUploads needs an UploadProvider above it.");
  return uploads;
}
