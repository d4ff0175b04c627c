// Brings a checkout up to date: `node bin/ensure.js [cli|app] [--force]`. With no argument it only installs.
// It runs before anything is installed, so it imports only Node's own modules.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

const SOURCES = ["app", "bin", "components", "db", "lib", "public"];
const CONFIGS = ["next.config.ts", "package.json", "package-lock.json", "postcss.config.js", "tsconfig.json"];
const STAMP = "dist/sources.sha256";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

function run(command) {
  // onnxruntime-node's install script only fetches GPU libraries, and npm 10 does not read `allowScripts`.
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ONNXRUNTIME_NODE_INSTALL: "skip" };
  const { status } = spawnSync(command, { shell: true, stdio: "inherit", env });
  if (status !== 0) process.exit(status ?? 1);
}

function isInstalled() {
  const { dependencies, devDependencies } = readJson("package.json");
  // npm writes this file last, so an interrupted install lacks it.
  const record = "node_modules/.package-lock.json";
  const installed = existsSync(record) ? readJson(record).packages : {};
  return Object.entries({ ...dependencies, ...devDependencies }).every(
    ([name, version]) => installed[`node_modules/${name}`]?.version === version,
  );
}

function hashSources() {
  const files = SOURCES.filter(existsSync).flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => path.join(folder, file)),
  );
  const hash = createHash("sha256");
  for (const file of [...files, ...CONFIGS].sort()) {
    if (statSync(file).isFile()) hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

async function buildCli() {
  const { bundle } = await import("./bundle.js");
  rmSync("dist", { recursive: true, force: true });
  await bundle(["lib/cli/main.ts", "lib/jobs/thread.ts", "lib/pruning/scoring-process.ts"], "dist");
}

async function buildApp(force) {
  const sources = hashSources();
  const isFresh = existsSync(".next/BUILD_ID") && existsSync(STAMP) && readFileSync(STAMP, "utf8") === sources;
  if (isFresh && !force) return;
  console.log("Building Turnweigh…");
  await buildCli();
  run("node node_modules/next/dist/bin/next build");
  writeFileSync(STAMP, sources);
}

process.chdir(path.resolve(import.meta.dirname, ".."));
if (!isInstalled()) {
  console.log("Installing dependencies…");
  run("npm ci --include=dev --no-audit --no-fund --loglevel=error");
}
if (process.argv.includes("cli")) await buildCli();
if (process.argv.includes("app")) await buildApp(process.argv.includes("--force"));
