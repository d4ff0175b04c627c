"use client";

import { createContext, type ReactNode, use, useRef, useState } from "react";
import type { FileWithPath } from "react-dropzone";
import { useRouter } from "@/components/ui/navigation";
import { isClutter } from "@/lib/engine/importers/archives/clutter";
import { bundleEvents, inLines } from "@/lib/engine/importers/archives/event-folders";
import type { FileResult } from "@/lib/server/services/traces/upload";
import type { UploadedTrace } from "@/lib/server/services/traces/uploaded";
import { concludeUploads } from "./conclude-uploads";
import { sendFiles, type Upload } from "./send-files";

const UploadContext = createContext<ReturnType<typeof useUploadQueue> | null>(null);

let nextId = 0;

function useUploadQueue(maxBytes: number) {
  const router = useRouter();
  const [uploads, setUploads] = useState<Upload[]>([]);
  /** The figures that their traces had when the last file was in, by id. */
  const [figures, setFigures] = useState<Record<string, UploadedTrace>>({});
  /** Every result since the list was last emptied. */
  const arrived = useRef<FileResult[]>([]);
  const [drops, setDrops] = useState(0);
  const [stopped, setStopped] = useState<string | null>(null);
  const stopper = useRef(new AbortController());

  function update(id: number, change: Partial<Upload>) {
    if (change.results) arrived.current = arrived.current.concat(change.results);
    setUploads((all) => all.map((upload) => (upload.id === id ? { ...upload, ...change } : upload)));
  }

  async function send(unsent: Upload[]) {
    if (stopper.current.signal.aborted) stopper.current = new AbortController();
    const stop = stopper.current;
    setDrops((count) => count + 1);
    await sendFiles(unsent, { maxBytes, stop, update });
    if (!stop.signal.aborted) setFigures(await concludeUploads(arrived.current));
    setDrops((count) => count - 1);
    if (stop.signal.aborted) setStopped(stop.signal.reason.message);
    // Without a connection, a refresh would replace the page, and the files that it holds, with the browser's error.
    else router.refresh();
  }

  function add(files: FileWithPath[]) {
    const named = files
      .map((file) => ({ file, name: (file.webkitRelativePath || file.path || file.name).replace(/^\.?\//, "") }))
      .filter(({ name }) => !isClutter(name));
    const added = bundleEvents(named)
      .map(({ name, ...log }) => ({
        name,
        file: "members" in log ? new File(inLines(log.members.map(({ file }) => file)), name) : log.file,
      }))
      .map((log) => ({ ...log, id: nextId++, sent: null, results: null }));
    if (drops === 0) arrived.current = [];
    setUploads((all) => [...(drops > 0 ? all : []), ...added]);
    void send(added);
  }

  const value = {
    uploads,
    figures,
    sending: drops > 0,
    /** Why some files are still unsent. */
    stopped: drops === 0 && uploads.some(({ results }) => !results) ? stopped : null,
    add,
    pause: () => stopper.current.abort(new Error("Paused.")),
    resume: () => send(uploads.filter(({ results }) => !results)),
    dismiss() {
      if (value.stopped) router.refresh();
      setUploads([]);
    },
  };
  return value;
}

/** Lives in the layout, so that uploads carry on while the user looks at other pages. */
export function UploadProvider({ maxBytes, children }: { maxBytes: number; children: ReactNode }) {
  return <UploadContext value={useUploadQueue(maxBytes)}>{children}</UploadContext>;
}

export function useUploads() {
  const uploads = use(UploadContext);
  if (!uploads) throw new Error("useUploads needs an UploadProvider above it.");
  return uploads;
}
