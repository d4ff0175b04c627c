import { join } from "node:path";
import type { LogHome, Machine } from "../../home";

const root = ({ home, variable }: Machine) => join(variable("GEMINI_CLI_HOME") ?? home, ".gemini");

export const home: LogHome = {
  folders: (machine) => [join(root(machine), "tmp")],
  logs: /^[^/]+\/chats\/.+\.jsonl?$/,
  projectFile: (log) => log.replace(/\/.*/, "/.project_root"),
  hook: { file: (machine) => join(root(machine), "settings.json") },
};
