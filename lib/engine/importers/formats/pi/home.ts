import { join } from "node:path";
import type { LogHome } from "../../home";

export const home: LogHome = {
  folders: ({ home, variable }) => [
    variable("PI_CODING_AGENT_SESSION_DIR") ??
      join(variable("PI_CODING_AGENT_DIR") ?? join(home, ".pi", "agent"), "sessions"),
  ],
  logs: /\.jsonl$/,
};
