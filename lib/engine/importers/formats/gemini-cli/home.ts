import { type LogHome, type Machine, under } from "../../home";

const root = ({ home, variable }: Machine) => under(variable("GEMINI_CLI_HOME") ?? home, ".gemini");

export const home: LogHome = {
  folders: (machine) => [under(root(machine), "tmp")],
  logs: /^[^/]+\/chats\/.+\.jsonl?$/,
  projectFile: (log) => log.replace(/\/.*/, "/.project_root"),
  hook: { file: (machine) => under(root(machine), "settings.json") },
};
