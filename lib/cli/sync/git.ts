import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { entryOf } from "@/lib/engine/lists";
import { repositoryOf } from "@/lib/engine/trace/repository";

/** Empty without git, or without the setting. */
function setting(folder: string, ...args: string[]): string {
  // A home folder that is a repository of dotfiles is not the project of everything under it.
  const env = { ...process.env, GIT_CEILING_DIRECTORIES: homedir(), GIT_DIR: undefined };
  return spawnSync("git", ["-C", folder, "config", ...args], { env, encoding: "utf8" }).stdout?.trim() ?? "";
}

export function gitIdentity(): { email?: string; gitName?: string } {
  const [email, gitName] = ["user.email", "user.name"].map((name) => setting(homedir(), "--get", name) || undefined);
  return { email, gitName };
}

/** A deleted worktree still belongs to the repository that it lay in. */
function remoteOf(folder: string): string | null {
  if (!path.isAbsolute(folder) || folder.includes("\0") || [homedir(), path.dirname(folder)].includes(folder))
    return null;
  if (!existsSync(folder)) return remoteOf(path.dirname(folder));
  const remotes = setting(folder, "--local", "--get-regexp", String.raw`^remote\..*\.url$`).split("\n");
  const chosen = remotes.find((line) => line.startsWith("remote.origin.url ")) ?? remotes[0];
  return chosen ? repositoryOf(chosen.slice(chosen.indexOf(" ") + 1)) : null;
}

const repositories = new Map<string, string | null>();

/** As host/owner/name, without credentials. */
export const repositoryAt = (folder: string) => entryOf(repositories, folder, () => remoteOf(folder));
