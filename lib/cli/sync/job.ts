import { existsSync } from "node:fs";
import { homedir, hostname } from "node:os";
import path from "node:path";
import type { Machine } from "@/lib/engine/importers/home";
import { type Saved, SETTINGS } from "./disk";
import { toExclusion } from "./exclusions";
import { addressOf, keyFromEnvironment, Refusal } from "./server";

export interface SyncFlags {
  url?: string;
  watch?: boolean;
  figuresOnly?: boolean;
  dryRun?: boolean;
  out?: string;
  exclude?: string[];
  person?: string;
  machine?: string;
  resend?: boolean;
  keep?: boolean;
  save?: boolean;
  hook?: boolean;
  uninstall?: boolean;
  fromHook?: boolean;
  json?: boolean;
}

/** What to sync, and where to. `variables` gains each one that `computer` is asked for and has. */
export interface Job extends Omit<Saved, "key"> {
  key: string | undefined;
  computer: Machine;
  machine: string;
}

export function thisComputer(variables: Saved["variables"], env: Partial<NodeJS.ProcessEnv> = process.env): Machine {
  function variable(name: string) {
    const value = env[name] || variables[name];
    if (value) variables[name] = value;
    return value;
  }
  return { home: homedir(), platform: process.platform, variable };
}

/** Flags go over what was saved. A saved key is for its own address alone, and what was held back stays so. */
export function jobOf(paths: string[], flags: SyncFlags): Job {
  const saved = SETTINGS.read();
  if (!saved && existsSync(SETTINGS.file())) {
    throw new Refusal(`${SETTINGS.file()} is damaged, and may name projects to leave out. Mend or delete it.`);
  }
  const url = flags.url === undefined ? saved?.url : addressOf(flags.url);
  if (!url) throw new Refusal("Give the server's address with --url. Add --save to have it remembered.");
  const same = saved?.url === url ? saved : undefined;
  const variables = { ...saved?.variables };
  return {
    url,
    key: flags.url === undefined ? same?.key : (keyFromEnvironment() ?? same?.key),
    paths: paths.length > 0 ? paths.map((given) => path.resolve(given)) : (same?.paths ?? []),
    exclude: [...new Set([...(saved?.exclude ?? []), ...(flags.exclude ?? []).map(toExclusion)])],
    figuresOnly: flags.figuresOnly ?? same?.figuresOnly ?? false,
    keep: flags.keep !== false && (same?.keep ?? true),
    person: flags.person ?? same?.person,
    machine: flags.machine ?? saved?.machine ?? hostname(),
    hooks: saved?.hooks ?? [],
    variables,
    // A hook has its conversation's environment, which may point at an agent's private folder.
    computer: thisComputer(variables, flags.fromHook ? {} : process.env),
  };
}
