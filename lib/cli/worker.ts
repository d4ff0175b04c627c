import type { Command } from "commander";

export function registerWorker(program: Command): void {
  program.command("worker").description("run a worker alone, against DATABASE_URL").action(work);
}

async function work(): Promise<void> {
  if (!process.env.DATABASE_URL) {
    throw new Error("A worker needs DATABASE_URL. On the embedded database, `turnweigh serve` runs its own worker.");
  }
  const { runUntilStopped } = await import("./lifecycle");
  await runUntilStopped({ listens: false, works: true }, async () =>
    console.log("The Turnweigh worker is waiting for jobs."),
  );
}
