import { setTimeout as sleep } from "node:timers/promises";
import { fingerprint } from "@/lib/engine/trace/call-keys";
import { printLine, warn } from "../output";
import { Refusal } from "./server";
import type { Source } from "./source";

const LEAST_MS = 2_000;
const MOST_MS = 60_000;
/** It rests so many times as long as it worked, since a log that keeps growing is read whole each time. */
const REST = 20;
/** Even an idle machine reports, and so notices a server that has lost its logs. */
const REPORT_MS = 15 * 60_000;

/** Runs a round whenever a log has changed, until the server refuses the key. Polling works on every file system. */
export async function watch(find: () => Source[], round: (isFirst: boolean) => Promise<unknown>): Promise<never> {
  let synced = { stamps: "", at: 0 };
  let [failures, lastError] = [0, ""];
  for (;;) {
    const startedAt = Date.now();
    try {
      const stamps = fingerprint(find().map(({ id, stamp }) => [id, stamp]));
      if (stamps !== synced.stamps || startedAt - synced.at > REPORT_MS) {
        await round(synced.at === 0);
        if (synced.at === 0) printLine("Watching for more. Stop with Ctrl+C.");
        synced = { stamps, at: startedAt };
      }
      [failures, lastError] = [0, ""];
    } catch (error) {
      if (error instanceof Refusal || !(error instanceof Error)) throw error;
      if (error.message !== lastError) warn(`${error.message}\nTrying again until it works.`);
      [failures, lastError] = [failures + 1, error.message];
    }
    await sleep(Math.min(Math.max(LEAST_MS * 2 ** failures, (Date.now() - startedAt) * REST), MOST_MS));
  }
}
