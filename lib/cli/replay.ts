import type { Command } from "commander";
import { collect, positiveInteger, replayCommand } from "./options";

export function registerReplay(program: Command): void {
  replayCommand(program, "replay")
    .description("replay traces under strategies, and compare them with what was recorded")
    .option("--strategy <spec>", "a strategy such as mask:keep=10,every=25; repeat it for more", collect)
    .option(
      "--budget <tokens>",
      "hold every strategy to this much beyond the fixed prefix and the task",
      positiveInteger,
    )
    .option("--per-step", "add each of the agent's calls")
    .action(async (paths, options) => (await import("./reports/replay")).replay(paths, options));
}
