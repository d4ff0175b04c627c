import { availableParallelism } from "node:os";
import path from "node:path";
import { defineConfig } from "vitest/config";
import { CORPUS_FOLDER } from "./tests/corpus/folder.ts";

const SERVICES = ["tests/services/**/*.test.ts"];
const BUNDLE = "tests/services/global-setup.ts";
const CORPUS_TESTS = CORPUS_FOLDER ? "tests/corpus/**/*.test.ts" : "tests/corpus/skipped.ts";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    env: { TURNWEIGH_LOG_LEVEL: "error", XDG_CACHE_HOME: path.join(import.meta.dirname, "node_modules", ".cache") },
    // Vitest would leave a core free, which is half of a small machine.
    maxWorkers: Math.min(availableParallelism(), 8),
    // Loading the packages, the tokenizer and PGlite again for each file takes longer than most files' tests.
    isolate: false,
    setupFiles: "tests/setup.ts",
    // Tests wait for states. These only bound the wait for one that never comes, so a busy machine changes no result.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
    projects: [
      {
        extends: true,
        test: { name: "engine", include: ["tests/{engine,rig/provider,rig/recipes}/**/*.test.ts"] },
      },
      // It replaces `node:fs`, which works only in a process that has loaded nothing yet.
      { extends: true, test: { name: "disk", include: ["tests/disk/*.test.ts"], isolate: true } },
      { extends: true, test: { name: "services", include: SERVICES, globalSetup: BUNDLE } },
      {
        extends: true,
        test: { name: "postgres", include: SERVICES, globalSetup: [BUNDLE, "tests/services/postgres-setup.ts"] },
      },
      {
        extends: true,
        test: { name: "faults", include: ["tests/faults/**/*.test.ts"], globalSetup: BUNDLE, testTimeout: 600_000 },
      },
      {
        extends: true,
        test: {
          name: "agents",
          include: ["tests/rig/*.test.ts"],
          globalSetup: BUNDLE,
          testTimeout: 900_000,
          hookTimeout: 600_000,
        },
      },
      { extends: true, test: { name: "corpus", include: [CORPUS_TESTS], globalSetup: BUNDLE } },
    ],
  },
});
