import type { Command } from "commander";

export async function run(program: Command): Promise<void> {
  try {
    await program.parseAsync();
  } catch (error) {
    console.error(`turnweigh: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
  }
}
