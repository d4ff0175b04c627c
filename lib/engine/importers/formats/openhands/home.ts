import { type LogHome, under } from "../../home";

export const home: LogHome = {
  folders: ({ home, variable }) => [
    variable("OPENHANDS_CONVERSATIONS_DIR") ??
      under(variable("OPENHANDS_PERSISTENCE_DIR") ?? under(home, ".openhands"), "conversations"),
  ],
  // A conversation's files are listed as one log of this name.
  logs: /\/events$/,
};
