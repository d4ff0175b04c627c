import { log } from "@/lib/log";
import { type Defer, openRuntime, type Runtime } from "@/lib/runtime";
import { parseSettings } from "@/lib/settings";
import { DATA_DIR, FILES } from "./paths";

/** Opens the runtime, calls `start`, and waits for a signal. Whatever was opened is closed, also if starting fails. */
export async function runUntilStopped(
  start: (runtime: Runtime, defer: Defer) => Promise<void>,
  role?: { listens: boolean },
): Promise<void> {
  const settings = parseSettings(process.env, DATA_DIR, role);
  // The listeners stay, because under npm one Ctrl-C arrives twice.
  const stopped = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
  const steps: Parameters<Defer>[0][] = [];
  const defer: Defer = (close) => steps.unshift(close);
  try {
    await start(await openRuntime(settings, FILES, defer), defer);
    await stopped;
  } finally {
    for (const close of steps) await close().catch((err) => log.error({ err }, "A step of the shutdown failed"));
  }
  // Next leaves timers running.
  process.exit(0);
}
