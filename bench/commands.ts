import { existsSync } from "node:fs";
import path from "node:path";
import { type LogSource, logsOfSize, writeSession } from "./logs";
import { type Cost, describe, measure, quickest, secondsToLine } from "./measure";

export interface BenchOptions extends LogSource {
  megabytes: number;
  ccusage?: string;
  /** It is removed after the run. */
  scratch: string;
}

const SIX_STRATEGIES = [
  "full-history",
  "window:steps=20,every=10",
  "mask:keep=10,every=25",
  "truncate:tokens=2000",
  "summary:trigger=100000",
  "state",
].flatMap((spec) => ["--strategy", spec]);

/** A command is run as often as its baseline. */
const RUNS = 3;
/** The longer trace has 5,000 steps at the full size. */
const STEPS_PER_MB = 20;

export const turnweigh = (...args: string[]) => [process.execPath, "bin/turnweigh.js", ...args, "--json"];

export const ccusageOn = (program: string, folder: string, runs: number) =>
  measure([program, "claude", "session", "--offline", "--json"], runs, { CLAUDE_CONFIG_DIR: folder });

/** The rows for the commands that read logs. Each baseline is measured once in a run. */
export function commandRows({ megabytes, ccusage, scratch, ...source }: BenchOptions) {
  const costs = new Map<string, Cost>();
  const costOf = (command: string[], runs = RUNS) => {
    const cost = costs.get(command.join(" ")) ?? measure(command, runs);
    costs.set(command.join(" "), cost);
    return cost;
  };
  const logs = (size = megabytes) => logsOfSize(source, size);
  const session = (steps: number) => {
    const target = path.join(source.folder, `${steps}-steps`);
    if (!existsSync(target)) writeSession(target, 1, () => steps);
    return target;
  };
  const loop = () => ({
    name: "the loop",
    cost: costOf([process.execPath, "bench/parse-loop.js", logs()]),
  });
  const replayOf = (target: string) => costOf(turnweigh("replay", target, ...SIX_STRATEGIES));

  return {
    inspect() {
      console.log(describe(`parse loop, ${megabytes} MB`, loop().cost));
      const firstTime = quickest(RUNS, (run) =>
        measure(turnweigh("inspect", logs()), 1, { XDG_CACHE_HOME: path.join(scratch, `kept-${run}`) }),
      );
      console.log(describe("inspect", firstTime, { ...loop(), target: 0.6 }));
      if (ccusage) console.log(describe("ccusage", ccusageOn(ccusage, logs(), RUNS), loop()));
    },
    replay() {
      console.log(describe("replay, six strategies", replayOf(logs()), { ...loop(), target: 3 }));
    },
    async optimize() {
      console.log(describe("optimize", costOf(turnweigh("optimize", logs())), { ...loop(), target: 6 }));
      const command = [process.execPath, "bin/turnweigh.js", "optimize", logs()];
      let seconds = Infinity;
      for (let run = 0; run < RUNS; run++) seconds = Math.min(seconds, await secondsToLine(command, "Read "));
      const times = seconds / loop().cost.wallSeconds;
      const verdict = `(target 1: ${times <= 1 ? "met" : "MISSED"})`;
      console.log(
        `optimize, recorded bill     ${seconds.toFixed(2)} s wall, ${times.toFixed(2)} × the loop ${verdict}`,
      );
    },
    memory() {
      const base = { name: `${megabytes} MB`, cost: costOf(turnweigh("optimize", logs())), target: 2 };
      const large = costOf(turnweigh("optimize", logs(megabytes * 10)), 1);
      console.log(describe(`optimize, ${megabytes * 10} MB`, large, { ...base, of: "peakMb" }));
    },
    scaling() {
      const steps = Math.ceil((megabytes * STEPS_PER_MB) / 10) * 10;
      const short = { name: `${steps / 10} steps`, cost: replayOf(session(steps / 10)), target: 12 };
      console.log(describe(`replay, ${steps} steps`, replayOf(session(steps)), short));
      const few = { name: `${megabytes / 10} MB`, cost: replayOf(logs(megabytes / 10)), target: 12 };
      console.log(describe(`replay, ${megabytes} MB`, replayOf(logs()), few));
    },
  };
}
