import path from "node:path";

/** Every chunk of the bundle lies directly in dist/, whatever the working directory is. */
export const ROOT = path.resolve(import.meta.dirname, "..");

export const FILES = {
  migrations: path.join(ROOT, "drizzle"),
  thread: path.join(ROOT, "dist", "thread.js"),
  scoring: path.join(import.meta.dirname, `scoring-process${path.extname(import.meta.filename)}`),
};

export const DATA_DIR = path.join(ROOT, ".data");
