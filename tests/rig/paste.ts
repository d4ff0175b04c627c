import { execFileSync } from "node:child_process";
import type { Paste } from "@/lib/engine/plan/lever";

export type Pasted = Pick<Paste, "file" | "text">;

/** What an agent starts with. Files are named by their path under its home. */
interface Surroundings {
  files: Record<string, string>;
  env: Record<string, string>;
}

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function merged(old: unknown, added: unknown): unknown {
  if (!isTable(old) || !isTable(added)) return added;
  return { ...old, ...Object.fromEntries(Object.entries(added).map(([key, value]) => [key, merged(old[key], value)])) };
}

/** The file that a paste's place starts with. A name without `~/` is in the project. */
function fileNamed(where: string): string | null {
  const [, home, path] = /^(~\/)?([\w./-]+\.(?:json|toml|yaml))\b/.exec(where) ?? [];
  return path ? `${home ? "" : "project/"}${path}` : null;
}

function joined(path: string, old: string, text: string): string {
  if (path.endsWith(".json")) return JSON.stringify(merged(JSON.parse(old), JSON.parse(text)));
  const keyOf = (line: string) => /^(\S+) = /.exec(line)?.[1];
  const replaced = text.split("\n").flatMap((line) => keyOf(line) ?? []);
  return [text, ...old.split("\n").filter((line) => !replaced.includes(keyOf(line) ?? ""))].join("\n");
}

function afterShell(env: Surroundings["env"], lines: string): Surroundings["env"] {
  const script = `${lines}\nunset PWD\n/usr/bin/env -0`;
  const listed = execFileSync("/bin/sh", ["-ec", script], { env: env as NodeJS.ProcessEnv, encoding: "utf8" });
  return Object.fromEntries([...listed.matchAll(/(\w+)=([^\0]*)\0/g)].map(([, name, value]) => [name, value]));
}

/** Does what a user does with a recipe: adds its keys to a JSON file, its lines to another, or exports its variables. */
export function withPasted({ files, env }: Surroundings, { file, text }: Pasted): Surroundings {
  const path = fileNamed(file);
  if (path === null) {
    if (!/^(export|unset) /.test(text)) throw new Error(`The rig cannot paste into "${file}".`);
    return { files, env: afterShell(env, text) };
  }
  const old = files[path];
  return { env, files: { ...files, [path]: old === undefined ? text : joined(path, old, text) } };
}
