import { join } from "node:path";
import type { LogHome, Machine } from "../../home";

const root = ({ home, variable }: Machine) => variable("CODEX_HOME") ?? join(home, ".codex");

export const home: LogHome = {
  folders: (machine) => ["sessions", "archived_sessions"].map((name) => join(root(machine), name)),
  logs: /\.jsonl(\.gz|\.zst)?$/,
  hook: { file: (machine) => join(root(machine), "hooks.json"), once: "you trust the hook in /hooks" },
};
