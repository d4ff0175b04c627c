import { Command, Option } from "commander";
import { collect, FIGURES_ONLY, JSON_FLAG, NO_KEEP } from "./options";

export const syncCommand = new Command("sync")
  .description("send what is new in this machine's logs, with the key in TURNWEIGH_API_KEY")
  .argument("[path...]", "files or folders (default: every agent's own)")
  .option("--url <url>", "the server's address (default: the saved one)")
  .addOption(new Option("--watch", "keep sending as logs grow").conflicts("json"))
  .addOption(FIGURES_ONLY)
  .option("--dry-run", "show what would leave the machine, and send nothing")
  .addOption(new Option("--out <folder>", "do a dry run, and write the exact bytes there").implies({ dryRun: true }))
  .option("--exclude <project>", "leave out a folder, or a name such as acme/payroll; repeat it for more", collect)
  .option("--person <name>", "whose logs they are (default: the key's person, or the git identity)")
  .option("--machine <name>", "this machine's name (default: its host name)")
  .option("--resend", "send everything again, traces deleted on the server included")
  .addOption(NO_KEEP)
  .option("--save", "remember the address, the key, the paths and these choices")
  .addOption(new Option("--hook", "save, and sync whenever an agent's conversation ends").implies({ save: true }))
  .option("--uninstall", "remove the hooks and all that was saved")
  .addOption(new Option("--from-hook").hideHelp())
  .addOption(JSON_FLAG)
  .action(async (paths, options) => (await import("./commands/sync")).sync(paths, options));
