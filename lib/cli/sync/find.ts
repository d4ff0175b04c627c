import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { FORMATS } from "@/lib/engine/importers";
import type { LogHome, Machine } from "@/lib/engine/importers/home";
import { type ListedFile, listFiles, readListed, versionOf } from "@/lib/library/reading/files";
import { nameOf } from "./names";
import type { Source } from "./source";
import { storedLogs } from "./stored-logs";

export const AGENTS = FORMATS.flatMap(({ id, label, home }) => (home ? { id, label, home } : []));

const stampOf = (file: ListedFile) => ("error" in file ? file.error : versionOf(file).stamp);

function toSource(file: ListedFile, name: string): Source {
  return { id: file.name, name, stamp: stampOf(file), read: () => readListed(file) };
}

function inFolder(format: string, { logs, projectFile }: LogHome, folder: string): Source[] {
  return listFiles([folder]).flatMap((file) => {
    const inside = path.relative(folder, file.name).replaceAll(path.sep, "/");
    const isClosedFolder = "error" in file && statSync(file.name, { throwIfNoEntry: false })?.isDirectory();
    if (!logs.test(inside) && !isClosedFolder) return [];
    const named = projectFile && path.join(folder, projectFile(inside));
    const workedIn = () => (named && existsSync(named) ? readFileSync(named, "utf8").trim() : null);
    return { ...toSource(file, `${format}/${inside}`), format, folder: workedIn };
  });
}

/** What is at the paths, or without any, every agent's logs. A session's main file comes before its sub-agents'. */
export function findSources(paths: string[], machine: Machine, env: NodeJS.ProcessEnv): Source[] {
  const depth = ({ id }: Source) => id.split(path.sep).length;
  const inOrder = (sources: Source[]) => sources.sort((a, b) => depth(a) - depth(b));
  if (paths.length > 0) return inOrder(listFiles(paths).map((file) => toSource(file, nameOf(file.name, paths))));
  return AGENTS.flatMap(({ id, home }) => {
    const folders = home.folders(machine).filter((folder) => existsSync(folder));
    if (!home.store) return inOrder(folders.flatMap((folder) => inFolder(id, home, path.resolve(folder))));
    // Beside the database lie snapshots of whole projects, which would be slow to list.
    const files = folders.flatMap((folder) =>
      readdirSync(folder).flatMap((name) => (home.logs.test(name) ? path.join(folder, name) : [])),
    );
    return files.length > 0 ? storedLogs(id, home.store, listFiles(files).map(stampOf).join(), env) : [];
  });
}
