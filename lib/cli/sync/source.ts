import type { TraceFile } from "@/lib/engine/importers/format";
import type { Failure } from "@/lib/library/reading/files";

/** A file, a conversation's folder or a session in an agent's database. */
export interface Source {
  /** Tells it from all others on the machine. */
  id: string;
  name: string;
  /** Changes whenever it does. */
  stamp: string;
  /** The format that it must have, where nobody named it. */
  format?: string;
  read(): TraceFile | Failure;
  /** Its working folder, where that is not in the log. */
  folder?(): string | null;
}
