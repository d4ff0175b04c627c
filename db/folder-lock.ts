import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import lockfile from "proper-lockfile";

const STALE_MS = 10_000;
const REFRESH_MS = 1_000;

/**
 * PGlite does not lock its folder, and two processes on one folder corrupt it. Resolves to the function that unlocks.
 * A holder that was killed stops refreshing the lock, so the next start takes it over once it is stale.
 */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const pidFile = path.join(folder, "pid");
  const options = { lockfilePath: path.join(folder, "lock"), stale: STALE_MS, update: REFRESH_MS };
  const deadline = Date.now() + STALE_MS + 2 * REFRESH_MS;
  for (;;) {
    try {
      const unlock = await lockfile.lock(folder, options);
      await writeFile(pidFile, String(process.pid));
      return unlock;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    const pid = Number(await readFile(pidFile, "utf8").catch(() => 0));
    if (isAnotherProcess(pid) || Date.now() > deadline) {
      throw new Error(
        `Turnweigh is already running on the data folder ${folder} (process ${pid}). ` +
          "Stop it first, or set TURNWEIGH_DATA_DIR to another folder.",
      );
    }
    await sleep(250);
  }
}

function isAnotherProcess(pid: number): boolean {
  try {
    // A restarted container gives the new process the id of the old one.
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}
