import { mkdir, mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import { bundle } from "@/bin/bundle.js";

/** Worker threads cannot load TypeScript. The bundle lies under node_modules, where it finds its packages. */
export default async function bundleThread(project) {
  const cache = path.join(project.config.root, "node_modules", ".cache");
  await mkdir(cache, { recursive: true });
  const folder = await mkdtemp(path.join(cache, "thread-"));
  await bundle(folder, ".mjs");
  project.provide("threadFile", path.join(folder, "thread.mjs"));
  return () => rm(folder, { recursive: true });
}
