import { type LogHome, under } from "../../home";

export const home: LogHome = {
  folders: ({ home, variable }) => [
    variable("PI_CODING_AGENT_SESSION_DIR") ??
      under(variable("PI_CODING_AGENT_DIR") ?? under(home, ".pi", "agent"), "sessions"),
  ],
  logs: /\.jsonl$/,
};
