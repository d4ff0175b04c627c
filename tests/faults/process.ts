import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { onTestFailed, onTestFinished, vi } from "vitest";
import { BIN } from "../e2e/server";

/** Tests wait for states. This only bounds the wait for one that never comes. */
export const PATIENT = { timeout: 300_000, interval: 200 };

/** The real command, which ends with the test at the latest. */
export function launch(args: string[], env: Record<string, string>) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd: tmpdir(), env: { PATH: process.env.PATH, ...env } });
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (chunk) => (printed[stream] += chunk));
  const exited = once(child, "close").then(([status]) => ({ status, ...printed }));
  onTestFailed(() => console.log(`turnweigh ${args.join(" ")}\n${printed.stdout}${printed.stderr.slice(-6_000)}`));
  onTestFinished(async () => void (await stop("SIGKILL")));

  function stop(signal: NodeJS.Signals = "SIGTERM") {
    child.kill(signal);
    return exited;
  }

  /** The log's entries with this message. */
  const logged = (message: string) =>
    printed.stderr
      .split("\n")
      .slice(0, -1)
      .filter((line) => line.includes(`"msg":"${message}"`))
      .map((line) => JSON.parse(line));

  const isAlive = () => child.exitCode === null && child.signalCode === null;

  async function whenLogged(message: string) {
    await vi.waitUntil(() => logged(message).length > 0 || !isAlive(), PATIENT);
    if (!isAlive()) await exited;
    if (logged(message).length === 0) throw new Error(`It exited before "${message}": ${printed.stderr}`);
  }

  return {
    printed,
    exited,
    stop,
    logged,
    whenLogged,
    isAlive,
    signal: (signal: NodeJS.Signals) => child.kill(signal),
    peakMemoryMb: () => Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1]) / 1024,
  };
}
