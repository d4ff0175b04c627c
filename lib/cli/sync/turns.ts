import { randomUUID } from "node:crypto";
import { chmodSync, mkdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { warn } from "../output";
import { IDENTITY, inSyncFolder } from "./disk";

/** After this long, the lock of a copy that was killed lapses. */
const STALE_MS = 20_000;
const RETRY_MS = 250;

/** Gives the way to release it, or null while another copy holds it. */
async function tryLock(name: string): Promise<(() => Promise<void>) | null> {
  mkdirSync(inSyncFolder(), { recursive: true });
  chmodSync(inSyncFolder(), 0o700);
  try {
    // Reading a huge log can let it lapse. Two copies then send the same log, which the server counts once.
    const release = await lock(inSyncFolder(name), { realpath: false, stale: STALE_MS, onCompromised() {} });
    return () => release().catch(() => {});
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ELOCKED") return null;
    throw error;
  }
}

/** Runs `work` when no other copy does, with the machine's secret. */
export async function alone<Result>(work: (secret: string) => Promise<Result>): Promise<Result> {
  let release = await tryLock("running");
  if (!release) warn("Waiting for another sync on this machine to end…");
  for (; !release; release = await tryLock("running")) await sleep(RETRY_MS);
  try {
    const identity = IDENTITY.read() ?? { secret: randomUUID() };
    if (!IDENTITY.read()) IDENTITY.write(identity);
    return await work(identity.secret);
  } finally {
    await release();
  }
}

/** An agent writes its last lines after its hook has run. */
const SETTLE_MS = 2_000;

/**
 * Waits until a hook's sync may start. False if another hook's is waiting already, and will send the same logs: a
 * script that runs an agent a thousand times must not leave a thousand copies in line.
 */
export async function waitAsHook(): Promise<boolean> {
  const leave = await tryLock("waiting");
  if (!leave) return false;
  await alone(async () => {
    await sleep(SETTLE_MS);
    await leave();
  });
  // For the conversation whose hook was the last to be turned away.
  await sleep(SETTLE_MS);
  return true;
}
