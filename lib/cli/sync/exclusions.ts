import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { repositoryOf } from "@/lib/engine/trace/repository";
import { repositoryAt } from "./git";

/** A folder becomes absolute, so that it means the same when it is saved. */
export function toExclusion(given: string): string {
  const expanded = given.replace(/^~(?=$|[\\/])/, homedir());
  if (expanded.startsWith(".") || path.isAbsolute(expanded)) return path.resolve(expanded);
  return given.includes(":") ? (repositoryOf(given) ?? given) : given.replace(/\/+$/, "");
}

const framed = (name: string) => `/${name.replaceAll("\\", "/").replace(/^\/|\/$/g, "")}/`.toLowerCase();

/**
 * A folder leaves out all that is under it, and the other checkouts of its repository. A name, such as `acme/payroll`,
 * leaves out each folder and repository that has it in its path.
 */
export function excludes(exclusion: string, folder: string | null, repository: string | null): boolean {
  if (!path.isAbsolute(exclusion)) {
    return [folder, repository].some((name) => name !== null && framed(name).includes(framed(exclusion)));
  }
  const roots = existsSync(exclusion) ? [exclusion, realpathSync(exclusion)] : [exclusion];
  if (folder !== null && roots.some((root) => framed(folder).startsWith(framed(root)))) return true;
  return repository !== null && existsSync(path.join(exclusion, ".git")) && repositoryAt(exclusion) === repository;
}
