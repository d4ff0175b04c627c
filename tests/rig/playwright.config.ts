import config from "../../playwright.config";

export default {
  ...config,
  testDir: ".",
  testMatch: "*.spec.ts",
  timeout: 900_000,
  expect: { timeout: 120_000 },
  workers: 1,
};
