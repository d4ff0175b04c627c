// Brings a checkout up to date: `node bin/ensure.js [cli|app|types|package] [--force]`. With no argument it only installs.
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
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
  // Standard output is left to the caller: scripts read the name of the tarball from that of `npm pack`.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2], env });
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
  const { bundle, bundleClient } = await import("./bundle.js");
  rmSync("dist", { recursive: true, force: true });
  await bundle("dist");
  await bundleClient("dist");
}

/** Only a package needs them. */
async function buildTypes() {
  const { linkDeclarations } = await import("./declarations.js");
  run("node node_modules/typescript/bin/tsc --project tsconfig.library.json");
  linkDeclarations("dist/types", "lib/library/index.d.ts");
}

async function buildApp(force) {
  const sources = hashSources();
  const isFresh = existsSync(".next/BUILD_ID") && existsSync(STAMP) && readFileSync(STAMP, "utf8") === sources;
  if (isFresh && !force) return;
  console.error("Building Turnweigh…");
  await buildCli();
  // Next would draw both at random, and then two machines' builds would not know each other's pages and actions.
  process.env.TURNWEIGH_BUILD_ID = sources.slice(0, 20);
  process.env.NEXT_SERVER_ACTIONS_ENCRYPTION_KEY = Buffer.from(sources, "hex").toString("base64");
  run("node node_modules/next/dist/bin/next build");
  const { unlinkPackages } = await import("./relocate.js");
  unlinkPackages(".next");
  writeFileSync(STAMP, sources);
}

process.chdir(path.resolve(import.meta.dirname, ".."));
// npm also prepares a checkout whose own dependencies it installs, and that needs no build.
const isOwnInstall = /^(ci|install)$/.test(process.env.npm_command) && process.env.INIT_CWD?.startsWith(process.cwd());
if (process.argv.includes("package") && isOwnInstall) process.exit();

if (!isInstalled()) {
  console.error("Installing dependencies…");
  // npm hands its own flags down to scripts.
  run("npm ci --global=false --dry-run=false --include=dev --no-audit --no-fund --loglevel=error");
}
if (process.argv.includes("cli")) await buildCli();
if (process.argv.includes("app") || process.argv.includes("package")) await buildApp(process.argv.includes("--force"));
if (process.argv.includes("types") || process.argv.includes("package")) await buildTypes();
