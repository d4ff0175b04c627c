import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { type Driver, DUMMY_KEY, SUMMARY } from "./driver";

const STARTS = { new: [], resume: ["--continue"], fork: ["--continue", "--fork"] };

/** With a `server` in its settings it stays up between turns, as its terminal interface does, until the logs are read. */
const ATTACHED = `test -e ~/server.pid || { timeout 900 opencode serve --pure >/dev/null 2>&1 & echo $! > ~/server.pid; }
until node -e 'net.connect(process.argv[1], "127.0.0.1", () => process.exit())' "$0" 2>/dev/null; do sleep 0.2; done
exec opencode run --attach "http://127.0.0.1:$0" "$@"`;

export const opencode: Driver = {
  name: "opencode",
  package: { registry: "npm", name: "opencode-ai", pinned: "1.19.5" },
  logs: "exports",

  launch({ baseUrl, home, prompt, start, model, settings }) {
    const options = { baseURL: `${baseUrl}/v1`, apiKey: DUMMY_KEY };
    const [provider = "anthropic"] = model?.split("/") ?? [];
    const config = { model, enabled_providers: [provider], provider: { [provider]: { options } } };
    const { port } = (settings.server ?? {}) as { port?: number };
    const run = port ? ["sh", "-c", ATTACHED, String(port)] : ["opencode", "run", "--pure"];
    return {
      command: [...run, ...STARTS[start], prompt],
      env: {
        OPENCODE_DISABLE_AUTOUPDATE: "1",
        OPENCODE_DISABLE_MODELS_FETCH: "1",
        OPENCODE_CONFIG: join(home, "rig.json"),
      },
      files: { ".config/opencode/opencode.json": JSON.stringify(settings), "rig.json": JSON.stringify(config) },
    };
  },

  async exportLogs(run, folder) {
    await run(["sh", "-c", "! test -e ~/server.pid || kill $(cat ~/server.pid)"]);
    await mkdir(folder);
    // `session list` leaves out the sessions of sub-agents.
    const sessions: { id: string }[] = JSON.parse(
      await run(["opencode", "db", "select id from session", "--format", "json"]),
    );
    // It exits before a pipe has taken a long export, so it writes to the file itself.
    for (const { id } of sessions)
      await run(["sh", "-c", 'opencode export "$0" > "$1"', id, join(folder, `${id}.json`)]);
  },

  shell: (command) => ({ name: "bash", input: { command, description: "Lists numbers" } }),
  delegate: (prompt) => [{ name: "task", input: { description: "Count", prompt, subagent_type: "general" } }],
  aside({ toolNames, blocks }) {
    if (toolNames.length > 0) return;
    const isTitle = blocks.some((block) => block.text.includes("title generator"));
    return isTitle ? { purpose: "side", text: "Counting" } : { purpose: "compaction", text: SUMMARY };
  },

  starts: ["resume", "fork"],
  compactEarly: {
    model: "anthropic/claude-sonnet-4-6",
    provider: { anthropic: { models: { "claude-sonnet-4-6": { limit: { context: 66_000, output: 8000 } } } } },
  },
  variants: { openai: { of: "tools", model: "openai/gpt-5.5", shows: (call) => call.api === "responses" } },
  unlogged: { purposes: ["side"], warning: /opencode does not log/ },
};
