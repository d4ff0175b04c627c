import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import type { Machine } from "@/lib/engine/importers/home";
import { quoted, SYNC_FOLDER } from "@/lib/server/api/sync-client";
import { parseJson, replaceFile } from "../files";
import { warn } from "../output";
import { inSyncFolder } from "./disk";
import { AGENTS } from "./find";

const LAUNCHER = "hook.cjs";

/** Agents wait a second or so for a hook, so this starts the sync in a session of its own and ends. */
const launcher = (program: string) => `const { spawn } = require("node:child_process");
const fs = require("node:fs");
const log = fs.openSync(__dirname + "/hook.log", "a", 0o600);
if (fs.fstatSync(log).size > 100000) fs.truncateSync(__dirname + "/hook.log");
const options = { cwd: __dirname, detached: true, windowsHide: true, stdio: ["ignore", log, log] };
spawn(process.execPath, [${JSON.stringify(program)}, "sync", "--from-hook"], options).unref();
`;

/** An upgrade can move Node, and a project can pin one that is too old. Whatever happens, the agent sees success. */
function hookCommand(): string {
  const file = inSyncFolder(LAUNCHER);
  if (process.platform === "win32") return `node "${file.replaceAll("\\", "/")}"`;
  return `PATH=${quoted(path.dirname(process.execPath))}:"$PATH" node ${quoted(file)} >/dev/null 2>&1 || true`;
}

const group = z.looseObject({ hooks: z.array(z.looseObject({ command: z.unknown().optional() })) });
const settingsFile = z.looseObject({ hooks: z.looseObject({ SessionEnd: z.array(group).optional() }).optional() });
type Group = z.output<typeof group>;

const isOurs = ({ command }: Group["hooks"][number]) => String(command).includes(`${SYNC_FOLDER}/${LAUNCHER}`);

function withoutOurs(groups: Group[]): Group[] {
  return groups.flatMap((one) => {
    const hooks = one.hooks.filter((hook) => !isOurs(hook));
    return hooks.length === 0 && one.hooks.length > 0 ? [] : { ...one, hooks };
  });
}

/** Keeps the file's order, indentation, permissions and link. False if it is not plain JSON, and is left alone. */
function setHook(file: string, command: string | null): boolean {
  const target = existsSync(file) ? realpathSync(file) : file;
  const before = existsSync(target) ? readFileSync(target, "utf8") : "";
  const parsed = parseJson(before.trim() || "{}");
  if (!settingsFile.safeParse(parsed).success) return false;
  // Zod's copy would have its keys in another order.
  const settings = parsed as z.output<typeof settingsFile>;
  const groups = settings.hooks?.SessionEnd ?? [];
  const ours = groups.flatMap(({ hooks }) => hooks.filter(isOurs));
  if (command ? ours.some((hook) => hook.command === command) : ours.length === 0) return true;

  const kept = [...withoutOurs(groups), ...(command ? [{ hooks: [{ type: "command", command }] }] : [])];
  const hooks = { ...settings.hooks, SessionEnd: kept.length > 0 ? kept : undefined };
  const changed = { ...settings, hooks: Object.values(hooks).some((value) => value !== undefined) ? hooks : undefined };
  const indent = /^[ \t]+(?=")/m.exec(before)?.[0] ?? "  ";
  const text = JSON.stringify(changed, null, indent) + (/\S$/.test(before) ? "" : "\n");
  const mode = existsSync(target) ? statSync(target).mode & 0o777 : undefined;
  replaceFile(target, before.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text, mode);
  return true;
}

function trySetHook(file: string, command: string | null): boolean {
  try {
    if (setHook(file, command)) return true;
    warn(`${file} was left alone, since it is not plain JSON in the agent's own shape.`);
  } catch (error) {
    warn(`${file} could not be changed (${(error as NodeJS.ErrnoException).code}).`);
  }
  warn(command ? `  Add a SessionEnd hook that runs: ${command}` : `  Remove the hook that runs ${LAUNCHER}.`);
  return false;
}

/** The files that take a hook, of the agents that have been run here. */
export function hookFiles(machine: Machine) {
  return AGENTS.flatMap(({ label, home: { hook } }) => {
    const file = hook && path.resolve(hook.file(machine));
    return file && existsSync(path.dirname(file)) ? { label, file, once: hook.once } : [];
  });
}

export function addHooks(machine: Machine, say: (line: string) => void): string[] {
  replaceFile(inSyncFolder(LAUNCHER), launcher(path.resolve(process.argv[1] ?? "")));
  const files = hookFiles(machine);
  if (files.length === 0) warn("No hook was added, since no agent that takes one has been run here. Use --watch.");
  return files.flatMap(({ label, file, once }) => {
    if (!trySetHook(file, hookCommand())) return [];
    say(
      `${label} ${once ? "will sync" : "now syncs"} when a conversation ends${once ? `, once ${once}` : ""} (${file}).`,
    );
    return file;
  });
}

export function removeHooks(files: string[]): void {
  for (const file of new Set(files)) trySetHook(file, null);
}
