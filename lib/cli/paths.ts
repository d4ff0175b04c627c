import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

/** Every chunk of the bundle lies directly in dist/, whatever the working directory is. */
export const ROOT = path.resolve(import.meta.dirname, "..");

const beside = (name: string) => path.join(import.meta.dirname, name + path.extname(import.meta.filename));

export const FILES = {
  migrations: path.join(ROOT, "drizzle"),
  thread: path.join(ROOT, "dist", "thread.js"),
  scoring: beside("scoring-process"),
  database: beside("embedded-thread"),
  helper: beside("helper-thread"),
};

/** npm replaces an installed package's folder at each upgrade, so only a checkout keeps data in its own. */
export const DATA_DIR = existsSync(path.join(ROOT, "app"))
  ? path.join(ROOT, ".data")
  : path.join(homedir(), ".turnweigh");
