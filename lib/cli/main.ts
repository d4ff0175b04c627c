import { Command } from "commander";
import { description, version } from "@/package.json";
import { registerBackup } from "./backup";
import { registerExport } from "./export";
import { registerForgetSecret } from "./forget-secret";
import { registerInspect } from "./inspect";
import { registerOptimize } from "./optimize";
import { registerReplay } from "./replay";
import { registerResetPassword } from "./reset-password";
import { registerRun } from "./run";
import { registerServe } from "./serve";
import { registerUpload } from "./upload";
import { registerWorker } from "./worker";

const program = new Command("turnweigh").description(description).version(version);

registerServe(program);
registerWorker(program);
registerBackup(program);
registerResetPassword(program);
registerForgetSecret(program);
registerUpload(program);
registerInspect(program);
registerExport(program);
registerReplay(program);
registerOptimize(program);
registerRun(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`turnweigh: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
