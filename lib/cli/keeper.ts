import { hash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import type { Keeper } from "@/lib/library/reading/input";
import { parseJson, replaceFile } from "./files";

/** Agents delete old logs, and nothing else would remove what was kept of them. */
const KEPT_MS = 30 * 86_400_000;

/** Nothing that is kept is needed, so a full, missing or read-only disk changes only the speed. */
function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    return undefined;
  }
}

/** Keeps each value in a file of its own, which only this user can read. `program` is the bundle that runs. */
export function diskKeeper(program: string): Keeper {
  const folder = path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), ".cache"), "turnweigh", "logs");
  const fileOf = (key: string) => path.join(folder, `${hash("sha256", key).slice(0, 32)}.json`);
  ifPossible(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(folder)) {
      const file = path.join(folder, name);
      if (Date.now() - statSync(file).mtimeMs > KEPT_MS) rmSync(file);
    }
  });
  // A log's times are read in this machine's zone if they name none.
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return {
    // A chunk is named after its content, so the file that imports them stands for them all.
    scope: [hash("sha256", readFileSync(program)), process.version, timeZone].join(),
    get: (key) => ifPossible(() => parseJson(readFileSync(fileOf(key), "utf8"))),
    set: (key, value) => ifPossible(() => replaceFile(fileOf(key), JSON.stringify(value))),
  };
}
