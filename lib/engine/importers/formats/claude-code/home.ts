import { join } from "node:path";
import type { LogHome, Machine } from "../../home";

const root = ({ home, variable }: Machine) => variable("CLAUDE_CONFIG_DIR") ?? join(home, ".claude");

export const home: LogHome = {
  folders: (machine) => [join(root(machine), "projects")],
  logs: /^[^/]+\/([^/]+|[^/]+\/subagents\/.+)\.jsonl(\.gz|\.zst)?$/,
  hook: { file: (machine) => join(root(machine), "settings.json") },
};
