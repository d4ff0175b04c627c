import { Command } from "commander";
import { description, version } from "@/package.json";
import { registerInspect } from "./inspect";
import { registerOptimize } from "./optimize";
import { registerReplay } from "./replay";
import { registerRun } from "./run";
import { registerServe } from "./serve";
import { registerWorker } from "./worker";

const program = new Command("turnweigh").description(description).version(version);

registerServe(program);
registerWorker(program);
registerInspect(program);
registerReplay(program);
registerOptimize(program);
registerRun(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`turnweigh: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
