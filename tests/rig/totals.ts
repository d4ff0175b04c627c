import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { BilledCall } from "./provider/server";
import { inputOf } from "./provider/tokens";

interface Inspected {
  traces: { warnings: string[] }[];
  totals: {
    calls: number;
    recorded: { input: number; cacheRead: number | null; cacheWrite: number | null; output: number } | null;
    costUsd: number | null;
    unread: { failed: number; skipped: number };
  };
}

/** What the built command line says of these files. */
export async function inspect(...paths: string[]) {
  const command = ["bin/turnweigh.js", "inspect", ...paths, "--json"];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, command);
  const { totals, traces }: Inspected = JSON.parse(stdout);
  const { calls, recorded, costUsd, unread } = totals;
  const warnings = traces.flatMap((trace) => trace.warnings).join("\n");
  // An API that bills no writes to its cache reports none.
  return { calls, ...recorded, cacheWrite: recorded?.cacheWrite ?? 0, costUsd, unread, warnings, stderr };
}

export function tokensOf(calls: BilledCall[]) {
  const sum = (pick: (call: BilledCall) => number) => calls.reduce((total, call) => total + pick(call), 0);
  return {
    input: sum(inputOf),
    cacheRead: sum((call) => call.cacheRead),
    cacheWrite: sum((call) => call.cacheWrite + call.cacheWrite1h),
    output: sum((call) => call.output),
  };
}

/** As shares of the bill without a change. A change must move it by more, or predicting none would pass. */
export const TOLERANCE = 0.03;
export const LEAST_CHANGE = 2 * TOLERANCE;

export const billOf = ({ ledger }: { ledger: BilledCall[] }) =>
  ledger.reduce((total, call) => total + (call.costUsd ?? Number.NaN), 0);
export const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
