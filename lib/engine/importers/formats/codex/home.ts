import { type LogHome, type Machine, under } from "../../home";

const root = ({ home, variable }: Machine) => variable("CODEX_HOME") ?? under(home, ".codex");

export const home: LogHome = {
  folders: (machine) => ["sessions", "archived_sessions"].map((name) => under(root(machine), name)),
  logs: /\.jsonl(\.gz|\.zst)?$/,
  hook: { file: (machine) => under(root(machine), "hooks.json"), once: "you trust the hook in /hooks" },
};
