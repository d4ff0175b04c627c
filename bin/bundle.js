import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const ROOT = path.resolve(import.meta.dirname, "..");
const COMMON = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
};

/** The commands that people wait for. Node takes longer to find and load their packages' files than they take to run. */
const PACKED_COMMANDS = ["inspect", "sync", "replay", "optimize"];
const PACKED = ["lib/cli/main.ts", "lib/cli/helper-thread.ts"];
/** These and the other commands leave their packages in node_modules. */
const LINKED = [
  "db/embedded-thread.ts",
  "lib/library/index.ts",
  "lib/server/tasks/thread.ts",
  "lib/server/llmlingua/scoring-process.ts",
];

/** Leaves out what is slow to load and never used. */
const trimPackages = {
  name: "trim-packages",
  setup(bundler) {
    // Where it finds `fetch`, it loads Node's whole HTTP client to read its own code from a data URL.
    bundler.onLoad({ filter: /zstddec\.mjs$/ }, (file) => ({ contents: `let fetch;${readFileSync(file.path)}` }));
    // English is imported by itself.
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: "export {};" }));
  },
};

/** Runs the module that packs the tokenizer's vocabulary, and bundles only its result. */
const packVocabulary = {
  name: "pack-vocabulary",
  setup(bundler) {
    bundler.onLoad({ filter: /o200k.vocabulary\.ts$/ }, async (file) => {
      const [{ contents }] = (await build({ ...COMMON, entryPoints: [file.path], write: false })).outputFiles;
      const module = await import(`data:text/javascript;base64,${Buffer.from(contents).toString("base64")}`);
      return { contents: `export const packedVocabulary = () => "${module.packedVocabulary()}";` };
    });
  },
};

/** Bundles the code that runs outside Next. A dynamic import becomes a chunk. */
export async function bundle(outdir, extension = ".js") {
  const options = { ...COMMON, outdir, entryNames: "[name]", outExtension: { ".js": extension }, splitting: true };
  const linked = new Set(LINKED);
  function leaveOut(command) {
    if (PACKED_COMMANDS.includes(command)) return undefined;
    linked.add(`lib/cli/commands/${command}.ts`);
    return { path: `./${command}${extension}`, external: true };
  }
  const otherCommands = {
    name: "other-commands",
    setup: (bundler) =>
      bundler.onResolve({ filter: /^\.\/commands\// }, (found) => leaveOut(path.basename(found.path))),
  };
  await build({
    ...options,
    entryPoints: PACKED,
    minifyWhitespace: true,
    plugins: [trimPackages, packVocabulary, otherCommands],
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module";const require = requireFrom(import.meta.url);',
    },
  });
  await build({
    ...options,
    entryPoints: [...linked],
    packages: "external",
    plugins: [packVocabulary],
    // Results are kept by a hash of the bundle, which must change with the packages too.
    banner: { js: `// ${hash("sha256", readFileSync(path.join(ROOT, "package.json")))}` },
  });
}

/** An import of a name that an old Node lacks would fail before any line has run. A `require` does not. */
const requireBuiltins = {
  name: "require-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "builtin" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = require("${path}");`,
    }));
  },
};

/** `sync` as one file with its packages. No package manager checks the version of the Node that runs it. */
export async function bundleClient(outdir) {
  const least = JSON.parse(readFileSync(path.join(ROOT, "package.json"), "utf8")).engines.node.replace(">=", "");
  const js = `if (process.versions.node.localeCompare("${least}", "en", { numeric: true }) < 0) {
  console.error("turnweigh: Node ${least} or newer is needed, and this is " + process.versions.node + ".");
  process.exit(1);
}
const require = (await import("node:module")).createRequire(import.meta.url);`;
  await build({
    ...COMMON,
    entryPoints: ["lib/cli/client.ts"],
    outfile: path.join(outdir, "client.mjs"),
    banner: { js },
    plugins: [requireBuiltins, trimPackages, packVocabulary],
  });
}
