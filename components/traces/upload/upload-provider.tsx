"use client";

import { createContext, type ReactNode, use, useEffect, useRef, useState } from "react";
import type { FileWithPath } from "react-dropzone";
import { useRouter } from "@/components/ui/navigation";
import { isClutter } from "@/lib/engine/importers/archives/clutter";
import { bundleEvents, inLines } from "@/lib/engine/importers/archives/event-folders";
import type { UploadedTrace } from "@/lib/server/services/traces/uploaded";
import { concludeUploads, traceIdsOf, withoutDeleted } from "./conclude-uploads";
import { sendFiles, type Upload } from "./send-files";

const UploadContext = createContext<ReturnType<typeof useUploadQueue> | null>(null);

const PAUSED = "Paused.";

let nextId = 0;

function useUploadQueue(maxBytes: number) {
  const router = useRouter();
  const [uploads, setUploads] = useState<Upload[]>([]);
  /** The figures that their traces had when the last file was in, by id. */
  const [figures, setFigures] = useState<Record<string, UploadedTrace>>({});
  /** The same as `uploads`, for work that outlasts a render. */
  const latest = useRef<Upload[]>([]);
  const [drops, setDrops] = useState(0);
  const [stopped, setStopped] = useState(PAUSED);
  const stopper = useRef(new AbortController());
  const unsent = uploads.filter(({ results }) => !results);

  useEffect(() => {
    if (unsent.length === 0) return;
    const ask = (event: Event) => event.preventDefault();
    window.addEventListener("beforeunload", ask);
    return () => window.removeEventListener("beforeunload", ask);
  }, [unsent.length]);

  function change(all: Upload[]) {
    latest.current = all;
    setUploads(all);
  }

  function update(id: number, fields: Partial<Upload>) {
    change(latest.current.map((upload) => (upload.id === id ? { ...upload, ...fields } : upload)));
  }

  /** Takes the traces' figures as they are now, and forgets those that have been deleted. */
  async function conclude({ notesFiles = true } = {}) {
    const asked = latest.current.flatMap(({ results }) => results ?? []);
    const found = await concludeUploads(traceIdsOf(asked), notesFiles ? asked : []);
    if (!found) return;
    setFigures((known) => ({ ...known, ...found }));
    const deleted = new Set(traceIdsOf(asked).filter((id) => !found[id]));
    if (deleted.size === 0) return;
    change(
      latest.current
        .map((upload) => ({ ...upload, results: upload.results && withoutDeleted(upload.results, deleted) }))
        .filter(({ results }) => results?.length !== 0),
    );
  }

  async function send(files: Upload[]) {
    if (stopper.current.signal.aborted) stopper.current = new AbortController();
    const stop = stopper.current;
    setDrops((count) => count + 1);
    await sendFiles(files, { maxBytes, stop, update });
    if (!stop.signal.aborted) await conclude();
    setDrops((count) => count - 1);
    setStopped(stop.signal.aborted ? stop.signal.reason.message : PAUSED);
    router.refresh();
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
    if (added.length === 0) return;
    // A paused upload stays paused, less the files that have now been chosen again.
    const identity = ({ name, file }: Upload) => `${file.size} ${name}`;
    const again = new Set(added.map(identity));
    const paused = unsent.length > 0 ? uploads.filter((upload) => !again.has(identity(upload))) : [];
    change([...(drops > 0 ? latest.current : paused), ...added]);
    void send(added);
  }

  return {
    uploads,
    figures,
    sending: drops > 0,
    /** Why some files are still unsent. */
    stopped: drops === 0 && unsent.length > 0 ? stopped : null,
    add,
    pause: () => stopper.current.abort(new Error(PAUSED)),
    resume: () => send(unsent),
    skipRest() {
      change(uploads.filter(({ results }) => results));
      void conclude();
    },
    recheck: () => void conclude({ notesFiles: false }),
    dismiss: () => change([]),
  };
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
