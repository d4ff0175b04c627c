// `inspect` and `sync` on a folder that they have seen, in which one log has grown.
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { formatBytes } from "@/lib/engine/format";
import { type BenchOptions, ccusageOn, turnweigh } from "./commands";
import { logsOfSize } from "./logs";
import { describe, measure, quickest } from "./measure";
import { closing, openSite } from "./pages-site";

const RUNS = 5;
/** Each run finds this share of the log's lines to be new. */
const GROWTH = 0.04;
/** Nothing is kept of a file that has only just been written. */
const SETTLE_MS = 2_500;

/** Takes the end off a log, and gives the way to put back a piece of it. */
function shorten(file: string): () => void {
  const lines = readFileSync(file, "latin1").split(/(?<=\n)/);
  const piece = Math.ceil(lines.length * GROWTH);
  writeFileSync(file, lines.splice(0, lines.length - piece * RUNS).join(""), "latin1");
  return () => appendFileSync(file, lines.splice(0, piece).join(""), "latin1");
}

type Command = (folder: string) => string[];

async function timeAgain(name: string, command: Command, options: BenchOptions, variables = {}) {
  const home = path.join(options.scratch, name);
  const [folder, env] = [path.join(home, "logs"), { HOME: home, XDG_CACHE_HOME: home, ...variables }];
  cpSync(logsOfSize(options, options.megabytes), folder, { recursive: true });
  const logs = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((log) => log.endsWith(".jsonl"))
    .map((log) => ({ file: path.join(folder, log), size: statSync(path.join(folder, log)).size }))
    .sort((a, b) => a.size - b.size);
  const growing = Object.entries({ median: logs[logs.length >> 1], largest: logs.at(-1) }).flatMap(([which, log]) =>
    log ? { which, size: log.size, grow: shorten(log.file) } : [],
  );
  await sleep(SETTLE_MS);
  console.log(describe(`${name}, first time`, measure(command(folder), 1, env)));

  const rival = options.ccusage && { name: "ccusage", cost: ccusageOn(options.ccusage, folder, RUNS), target: 1 };
  if (rival) console.log(describe("ccusage", rival.cost));
  for (const { which, size, grow } of growing) {
    const cost = quickest(RUNS, () => {
      grow();
      return measure(command(folder), 1, env);
    });
    console.log(describe(`again, ${which} (${formatBytes(size)})`, cost, rival || undefined));
    await sleep(SETTLE_MS);
    measure(command(folder), 1, env);
  }
  rmSync(home, { recursive: true });
}

export const inspectAgain = (options: BenchOptions) =>
  timeAgain("inspect", (folder) => turnweigh("inspect", folder), options);

/** The time includes the server's import of the log, on this machine and the embedded database. */
export const syncAgain = (options: BenchOptions) =>
  closing(async (defer) => {
    const { url, key } = await openSite({ folder: options.scratch }, async () => null, defer);
    const command: Command = (folder) => turnweigh("sync", folder, "--url", url, "--person", "Bench");
    await timeAgain("sync", command, options, { TURNWEIGH_API_KEY: key });
  });
