import type { Trace } from "@/lib/engine/trace/types";

/** A computer, as far as it decides where an agent keeps its files. */
export interface Machine {
  home: string;
  platform: string;
  /** An empty variable counts as unset. */
  variable(name: string): string | undefined;
}

/** Where an agent keeps its logs. A folder that a variable has replaced is left alone: it may be someone's private one. */
export interface LogHome {
  folders(machine: Machine): string[];
  /** The paths in those folders that are logs. No other file is opened. */
  logs: RegExp;
  /** The folder's file that names a log's working folder, for logs that do not. */
  projectFile?(log: string): string;
  /** For logs without a session id, which are sent only once they have ended: each length would be billed anew. */
  isRunning?(log: Trace): boolean;
  /** For logs that are rows of a database, which `logs` then matches: the agent's commands that give them. */
  store?: { program: string; env: Record<string, string>; list: string[]; export(id: string): string[] };
  /** The JSON file whose `hooks.SessionEnd` runs when a conversation ends, and what the user has to do besides. */
  hook?: { file(machine: Machine): string; once?: string };
}

/** Next takes `path.join` for a file that the app reads, and would trace the whole project for it. */
export const under = (...parts: string[]) => parts.join("/");
