import { type LogHome, under } from "../../home";

/** `session list` has only one project's sessions, and none of sub-agents. */
const SESSIONS = `select id, time_updated || ' ' ||
  (select count(*) || ' ' || coalesce(max(time_updated), 0) from message where session_id = session.id) as stamp
  from session order by time_created`.replace(/\s+/g, " ");

export const home: LogHome = {
  folders: ({ home, variable }) => [under(variable("XDG_DATA_HOME") ?? under(home, ".local", "share"), "opencode")],
  logs: /^[^/]+\.db(-wal)?$/,
  store: {
    program: "opencode",
    env: { OPENCODE_DISABLE_AUTOUPDATE: "1", OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_PURE: "1" },
    list: ["db", SESSIONS, "--format", "json"],
    export: (id) => ["export", id],
  },
};
