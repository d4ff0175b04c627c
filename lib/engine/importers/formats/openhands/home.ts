import { join } from "node:path";
import type { LogHome } from "../../home";

export const home: LogHome = {
  folders: ({ home, variable }) => [
    variable("OPENHANDS_CONVERSATIONS_DIR") ??
      join(variable("OPENHANDS_PERSISTENCE_DIR") ?? join(home, ".openhands"), "conversations"),
  ],
  // A conversation's files are listed as one log of this name.
  logs: /\/events$/,
};
