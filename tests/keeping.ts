import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { diskKeeper } from "@/lib/cli/keeper";
import { inspectTraces } from "@/lib/library/inspection";

/** `inspect` with a folder of its own to keep things in. `stored` counts the files that its last run kept anew. */
export function newKeeping() {
  const home = mkdtempSync(join(tmpdir(), "turnweigh-kept-"));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  vi.stubEnv("XDG_CACHE_HOME", home);
  const folder = join(home, "turnweigh", "logs");
  const files = () => readdirSync(folder).map((name) => join(folder, name));

  async function run(source: string, options: object, keeper?) {
    const warnings = [];
    const input = { sources: [source], warn: (message) => warnings.push(message), keeper };
    const { document } = await inspectTraces(input, { by: ["day", "project", "model"], ...options });
    return { document: JSON.parse(JSON.stringify(document)), warnings };
  }
  const keeping = {
    home,
    files,
    stored: 0,
    text: () => files().map((file) => readFileSync(file, "utf8")),
    afresh: (source: string, options = {}) => run(source, options),
    inspect(source: string, options = {}, program = import.meta.filename) {
      const keeper = diskKeeper(program);
      keeping.stored = 0;
      const set = (key, value) => {
        keeping.stored++;
        keeper.set(key, value);
      };
      return run(source, options, { ...keeper, set });
    },
  };
  return keeping;
}
