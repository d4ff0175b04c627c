import { spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";

export interface Cost {
  wallSeconds: number;
  /** Of all its threads, in the program and in the kernel. */
  cpuSeconds: number;
  peakMb: number;
}

function once(command: string[], env: Record<string, string>): Cost {
  const { status, stderr, error } = spawnSync("time", ["--format", "%e %U %S %M", ...command], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (error) throw new Error(`The bench needs GNU time on the PATH: ${error.message}`);
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
  const [wall = NaN, user = NaN, system = NaN, peakKib = NaN] = /.*\n$/.exec(stderr)?.[0].split(" ").map(Number) ?? [];
  return { wallSeconds: wall, cpuSeconds: user + system, peakMb: (peakKib * 1024) / 1e6 };
}

/** Noise only ever adds time, so the quickest run counts. */
export function quickest(runs: number, run: (index: number) => Cost): Cost {
  const costs = Array.from({ length: runs }, (_, index) => run(index));
  return costs.reduce((best, cost) => (cost.wallSeconds < best.wallSeconds ? cost : best));
}

/** Runs a command, start-up included. */
export function measure(command: string[], runs: number, env: Record<string, string> = {}): Cost {
  return quickest(runs, () => once(command, env));
}

/** How long a command takes to print a line of progress that starts in this way. It is then stopped. */
export async function secondsToLine([program = "", ...args]: string[], opening: string): Promise<number> {
  const start = performance.now();
  const child = spawn(program, args, { stdio: ["ignore", "ignore", "pipe"] });
  for await (const line of createInterface(child.stderr)) {
    if (!line.startsWith(opening)) continue;
    child.kill();
    return (performance.now() - start) / 1000;
  }
  throw new Error(`${args.join(" ")} printed no line that starts with "${opening}".`);
}

interface Base {
  name: string;
  cost: Cost;
  /** The ratio must not be above it. */
  target?: number;
  /** What the target is a ratio of. The default is the wall time. */
  of?: keyof Cost;
}

/** A line of the report. */
export function describe(work: string, cost: Cost, base?: Base): string {
  const own = `${cost.wallSeconds.toFixed(2)} s wall, ${cost.cpuSeconds.toFixed(2)} s CPU, ${cost.peakMb.toFixed(0)} MB`;
  const line = `${work.padEnd(28)}${own.padEnd(38)}`;
  if (!base) return line.trimEnd();
  const times = (key: keyof Cost) => (cost[key] / base.cost[key]).toFixed(2);
  const ratios = `${times("wallSeconds")} wall, ${times("cpuSeconds")} CPU, ${times("peakMb")} memory × ${base.name}`;
  if (base.target === undefined) return line + ratios;
  const { of = "wallSeconds" } = base;
  const isMet = cost[of] <= base.target * base.cost[of];
  return `${line}${ratios} (target ${base.target}: ${isMet ? "met" : "MISSED"})`;
}
