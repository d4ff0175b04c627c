import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderCycles } from "./folder-cycles";

const typeFrom = (path: string) => `import type { Other } from "${path}";\nexport type Own = Other[];\n`;

const FILES = {
  "lib/engine/trace/a.ts": [typeFrom("@/lib/engine/trace/b"), "noImportCycles"],
  "lib/engine/trace/b.ts": [typeFrom("./a"), "noImportCycles"],
  "lib/engine/replay/up.ts": [typeFrom("../plan/claim"), "noRestrictedImports"],
  "lib/engine/lab/late.ts": ['export const load = () => import("@/lib/server/log");', "noRestrictedImports"],
  "lib/engine/billing/disk.ts": ['export * from "node:fs/promises";', "noRestrictedImports"],
  "lib/engine/plan/env.ts": ["export const home = process.env.HOME;", "noProcessEnv"],
  "lib/gateway/web.ts": [typeFrom("next/server"), "noRestrictedImports"],
  "lib/reports/rows.ts": [typeFrom("@/db/types"), "noRestrictedImports"],
  "lib/library/log.ts": [typeFrom("@/lib/server/log"), "noRestrictedImports"],
  "lib/cli/rows.ts": [typeFrom("@/db/types"), "noRestrictedImports"],
  "components/rows.ts": [typeFrom("@/db/types"), "noRestrictedImports"],
  "lib/engine/plan/down.ts": [typeFrom("@/lib/engine/replay/results"), null],
  "lib/server/rows.ts": [typeFrom("@/db/types"), null],
} as const;

test("the check refuses a cycle, an upward import and an impure engine, and lets a downward import pass", () => {
  const cwd = mkdtempSync(join(tmpdir(), "layers-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const name of ["biome.json", "layers.jsonc", "package.json", "tsconfig.json"]) cpSync(name, join(cwd, name));
  for (const [name, [source]] of Object.entries(FILES)) {
    mkdirSync(join(cwd, dirname(name)), { recursive: true });
    writeFileSync(join(cwd, name), source);
  }
  const flags = ["lint", "--vcs-enabled=false", "--reporter=github"];
  const { stdout, status } = spawnSync(resolve("node_modules/.bin/biome"), flags, { cwd, encoding: "utf8" });

  const found = Array.from(
    stdout.matchAll(/^::error title=[\w/]+\/(\w+),file=([^,]+)/gm),
    ([, rule, name]) => `${name} ${rule}`,
  );
  const expected = Object.entries(FILES).flatMap(([name, [, rule]]) => (rule ? `${name} ${rule}` : []));
  expect(found.map((line) => line.replace(/^.*layers-\w+\//, "")).sort()).toEqual(expected.sort());
  expect(status).toBe(1);
});

test.each([
  ["directly", "../a/two", []],
  ["by a folder's index", "@/lib/x/a", []],
  ["through a file beside them", "../loose", ["lib/x/loose.ts imports lib/x/a/two.ts"]],
])("sibling folders that import each other %s are a cycle, though no files are", (_, back, further) => {
  const sources = new Map([
    ["lib/x/a/one.ts", typeFrom("../b/deep/one")],
    ["lib/x/a/two.ts", ""],
    ["lib/x/a/index.ts", ""],
    ["lib/x/b/deep/one.ts", ""],
    ["lib/x/c/one.ts", typeFrom("../a/one")],
    ["lib/x/loose.ts", typeFrom("./a/two")],
  ]);
  expect(folderCycles(sources)).toEqual([]);
  expect(folderCycles(sources.set("lib/x/b/two.ts", `await import("${back}");`))).toEqual([
    "lib/x/a/one.ts imports lib/x/b/deep/one.ts",
    ...further,
    expect.stringContaining("lib/x/b/two.ts imports"),
  ]);
});

test("no sibling folders of the source import each other", () => {
  const files = ["app", "components", "db", "lib"]
    .flatMap((top) => readdirSync(top, { recursive: true }).map((name) => `${top}/${name}`))
    .filter((name) => /\.tsx?$/.test(name));
  const cycles = folderCycles(new Map(files.map((name) => [name, readFileSync(name, "utf8")])));
  expect(cycles).toEqual([]);
});
