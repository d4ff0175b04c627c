import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { expandFile } from "@/lib/engine/importers/archives";
import { isClutter } from "@/lib/engine/importers/archives/clutter";
import type { TaskFile } from "@/lib/engine/lab/environments/types";
import { LIMITS } from "@/lib/server/limits";

export async function readTaskFiles(path: string): Promise<TaskFile[]> {
  if (!(await stat(path)).isDirectory())
    return [...expandFile({ name: basename(path), bytes: await readFile(path) }, LIMITS)];
  const files: TaskFile[] = [];
  for (const entry of await readdir(path, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    const name = relative(path, file);
    if (entry.isFile() && !isClutter(name)) files.push({ name, bytes: await readFile(file) });
  }
  return files;
}
