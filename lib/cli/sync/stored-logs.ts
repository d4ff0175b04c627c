import { spawnSync } from "node:child_process";
import { closeSync, fstatSync, mkdtempSync, openSync, readSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import path from "node:path";
import { z } from "zod";
import type { LogHome } from "@/lib/engine/importers/home";
import type { Failure } from "@/lib/library/reading/files";
import type { Source } from "./source";

type Store = NonNullable<LogHome["store"]>;

const COMMAND_MS = 120_000;
const RELIST_MS = 120_000;
const sessions = z.array(z.object({ id: z.string().regex(/^\w[\w-]*$/), stamp: z.string() }));

/** opencode exits before a pipe has taken a long output. The file has no name, so that no text outlives a kill. */
function outputOf({ program, env }: Store, args: string[], base: NodeJS.ProcessEnv): Buffer | null {
  const folder = mkdtempSync(path.join(tmpdir(), "turnweigh-"));
  const file = openSync(path.join(folder, "output"), "w+", 0o600);
  try {
    rmSync(folder, { recursive: true });
    const options = { cwd: homedir(), env: { ...base, ...env }, timeout: COMMAND_MS };
    if (spawnSync(program, args, { ...options, stdio: ["ignore", file, "ignore"] }).status !== 0) return null;
    const bytes = Buffer.alloc(fstatSync(file).size);
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, 0));
  } finally {
    closeSync(file);
  }
}

function list(format: string, store: Store, env: NodeJS.ProcessEnv): Source[] {
  const failure = (name: string, [command]: string[]): Failure => ({
    name,
    code: "unreadable",
    error: `\`${store.program} ${command}\` failed, or ${store.program} is not on the PATH.`,
  });
  const output = outputOf(store, store.list, env)?.toString();
  const listed = output?.startsWith("[") ? sessions.safeParse(JSON.parse(output)).data : undefined;
  if (!listed) return [{ id: format, name: format, stamp: "", read: () => failure(format, store.list) }];
  return listed.map(({ id, stamp }) => {
    const [name, args] = [`${format}/${id}.json`, store.export(id)];
    function read() {
      const bytes = outputOf(store, args, env);
      return bytes ? { name, bytes } : failure(name, args);
    }
    return { id: name, name, stamp, format, read };
  });
}

const lastListed = new Map<string, { stamp: string; at: number; sources: Source[] }>();

/** The sessions in an agent's database. Starting the agent is slow, so a watcher asks only after a change, and seldom. */
export function storedLogs(format: string, store: Store, stamp: string, env: NodeJS.ProcessEnv): Source[] {
  const last = lastListed.get(format);
  if (last && (last.stamp === stamp || Date.now() - last.at < RELIST_MS)) return last.sources;
  const sources = list(format, store, env);
  lastListed.set(format, { stamp, at: Date.now(), sources });
  return sources;
}
