import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "./tests/e2e/chromium";

export default defineConfig({
  testDir: "tests/e2e",
  forbidOnly: Boolean(process.env.CI),
  timeout: 300_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { launchOptions: { executablePath: CHROMIUM }, trace: "retain-on-failure" },
});
