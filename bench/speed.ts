// `npm run bench -- [row…]`: times the built product, each figure as a ratio to a baseline from the same run.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import path from "node:path";
import { Command } from "commander";
import { positiveInteger } from "@/lib/cli/options";
import { inspectAgain, syncAgain } from "./again";
import { memoryAfterBombs } from "./bombs";
import { commandRows } from "./commands";
import { gatewayAlone, gatewayCrowded } from "./gateway";
import { pagesAtScale } from "./pages";
import { pagesWhileBusy } from "./pages-busy";
import { pagesOfLongTrace } from "./pages-long-trace";
import { pagesOfYear } from "./pages-year";
import { reviewAgain } from "./review";

type Flags = { megabytes: number } & Partial<Record<"logs" | "ccusage" | "keep" | "postgres", string>>;

const program = new Command("npm run bench --")
  .argument("[row...]", "the rows to measure (default: all)")
  .option("--megabytes <n>", "the size of the logs", positiveInteger, 250)
  .option("--logs <folder>", "real logs, repeated with fresh ids and text to reach the size (default: generate logs)")
  .option("--ccusage <path>", "the ccusage program, to time beside inspect and sync")
  .option("--keep <folder>", "keep the logs here, and use them again")
  .option("--postgres <url>", "a superuser on the server for the rows about pages (default: start one)")
  .parse();
const { megabytes, logs, ccusage, keep, postgres } = program.opts<Flags>();
const scratch = mkdtempSync(path.join(tmpdir(), "turnweigh-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
const source = { folder: path.resolve(keep ?? scratch), logs };
const options = { ...source, megabytes, ccusage, scratch };
const commands = commandRows(options);
const pages = { ...source, postgres };

/** A row prints its own figures. It runs from the root of the checkout, after what it `needs` has been built. */
const ROWS: { name: string; needs: "cli" | "app"; run(): unknown }[] = [
  { name: "inspect", needs: "cli", run: commands.inspect },
  { name: "inspect-again", needs: "cli", run: () => inspectAgain(options) },
  { name: "sync-again", needs: "app", run: () => syncAgain(options) },
  { name: "replay", needs: "cli", run: commands.replay },
  { name: "optimize", needs: "cli", run: commands.optimize },
  { name: "memory", needs: "cli", run: commands.memory },
  { name: "scaling", needs: "cli", run: commands.scaling },
  { name: "pages", needs: "app", run: () => pagesAtScale(pages) },
  { name: "year", needs: "app", run: () => pagesOfYear(pages) },
  { name: "review", needs: "cli", run: () => reviewAgain({ ...pages, traces: megabytes * 40 }) },
  { name: "busy", needs: "app", run: () => pagesWhileBusy(pages) },
  { name: "long-trace", needs: "app", run: () => pagesOfLongTrace(pages) },
  { name: "bombs", needs: "app", run: () => memoryAfterBombs(pages) },
  { name: "gateway", needs: "app", run: () => gatewayAlone(pages) },
  { name: "gateway-load", needs: "app", run: () => gatewayCrowded(pages) },
];

const names = ROWS.map(({ name }) => name);
const unknown = program.args.find((name) => !names.includes(name));
if (unknown) program.error(`There is no row "${unknown}". Choose from ${names.join(", ")}.`);
const chosen = ROWS.filter(({ name }) => program.args.length === 0 || program.args.includes(name));

const build = chosen.some(({ needs }) => needs === "app") ? "app" : "cli";
execFileSync(process.execPath, ["bin/ensure.js", build], { stdio: "inherit" });
console.log(
  `Node ${process.version}, ${availableParallelism()} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`,
);
for (const { run } of chosen) await run();
