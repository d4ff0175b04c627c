import { type LogHome, type Machine, under } from "../../home";

const root = ({ home, variable }: Machine) => variable("CLAUDE_CONFIG_DIR") ?? under(home, ".claude");

export const home: LogHome = {
  folders: (machine) => [under(root(machine), "projects")],
  logs: /^[^/]+\/([^/]+|[^/]+\/subagents\/.+)\.jsonl(\.gz|\.zst)?$/,
  hook: { file: (machine) => under(root(machine), "settings.json") },
};
