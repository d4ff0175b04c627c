import type { Command } from "commander";

export function registerInspect(program: Command): void {
  program
    .command("inspect")
    .description("show the usage that traces recorded, and what it cost")
    .argument("<path...>", "files, folders, .gz or .zip")
    .option("--json", "print one JSON document")
    .action(async (paths, options) => (await import("./reports/inspect")).inspect(paths, options));
}
