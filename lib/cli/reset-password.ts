import { existsSync } from "node:fs";
import type { Command } from "commander";
import type { Defer } from "@/lib/runtime";
import { DATA_DIR, FILES } from "./paths";

export function registerResetPassword(program: Command): void {
  program
    .command("reset-password")
    .description("give an account a new password; on the embedded database, stop the server first")
    .argument("<email>", "the account's email")
    .action(reset);
}

async function reset(email: string): Promise<void> {
  const { parseSettings } = await import("@/lib/settings");
  const { connect } = await import("@/lib/runtime");
  const { resetPassword } = await import("@/lib/services/accounts/reset-password");
  const settings = parseSettings(process.env, DATA_DIR);
  if (!settings.databaseUrl && !existsSync(settings.dataDir)) {
    throw new Error(`${settings.dataDir} does not exist. Set TURNWEIGH_DATA_DIR or DATABASE_URL as for the server.`);
  }
  const steps: Parameters<Defer>[0][] = [];
  try {
    const connection = await connect(settings, FILES.migrations, (close) => steps.unshift(close));
    steps.unshift(connection.close);
    const password = await resetPassword(connection.db, email);
    console.log(`New password for ${email}: ${password}`);
    console.log("The account is signed out everywhere. The password can be changed under Settings, Account.");
  } finally {
    for (const close of steps) await close();
  }
}
