import { ImportError } from "./error";

export interface Limits {
  /** The size of a file, or of all an archive's members, after decompression. */
  fileBytes: number;
  archiveEntries: number;
  callsPerTrace: number;
}

export const LIMITS: Limits = { fileBytes: 2 ** 30, archiveEntries: 10_000, callsPerTrace: 100_000 };

export function tooManyBytes(what: string, limitBytes: number): ImportError {
  const [unit, bytes] = limitBytes >= 2 ** 30 ? ["GB", 2 ** 30] : ["MB", 2 ** 20];
  return new ImportError(
    "too-large",
    `${what} is over the limit of ${Number((limitBytes / bytes).toFixed(2))} ${unit}.`,
  );
}
