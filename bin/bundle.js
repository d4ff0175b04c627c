import path from "node:path";
import { build } from "esbuild";

/** Bundles the code that runs outside Next. Packages stay in node_modules, and a dynamic import becomes a chunk. */
export async function bundle(entryPoints, outdir, extension = ".js") {
  await build({
    absWorkingDir: path.resolve(import.meta.dirname, ".."),
    entryPoints,
    outdir,
    entryNames: "[name]",
    outExtension: { ".js": extension },
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
    logLevel: "warning",
  });
}
