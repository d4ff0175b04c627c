import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { inject, onTestFinished } from "vitest";

/** Runs the real command in a new folder that holds the given files. */
export function turnweigh(args, files = {}) {
  const cwd = mkdtempSync(path.join(tmpdir(), "turnweigh-cli-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(path.join(cwd, name), content);
  const main = path.join(path.dirname(inject("threadFile")), "main.mjs");
  return { cwd, ...spawnSync(process.execPath, [main, ...args.split(" ")], { cwd, encoding: "utf8" }) };
}
