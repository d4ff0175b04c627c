import { existsSync } from "node:fs";
import path from "node:path";
import { defineConfig } from "@playwright/test";

// Without a Chromium on the PATH, Playwright uses the one that `npx playwright install chromium` fetches.
const executablePath = process.env.PATH?.split(path.delimiter)
  .map((folder) => path.join(folder, "chromium"))
  .find(existsSync);

export default defineConfig({
  testDir: "tests/e2e",
  forbidOnly: Boolean(process.env.CI),
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { launchOptions: { executablePath }, trace: "retain-on-failure" },
});
