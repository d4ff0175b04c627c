import { Command } from "commander";
import { version } from "@/package.json";
import { run } from "./run-program";
import { syncCommand } from "./sync-command";

// The one file that a server hands to a machine which has only Node.
await run(new Command("turnweigh").version(version).addCommand(syncCommand, { isDefault: true }));
