import { expect, test } from "vitest";
import { PROVIDER_IDS } from "@/lib/engine/models/providers";
import { AGENTS, connectionOf } from "@/lib/engine/plan/agents";
import { withPasted } from "../../rig/paste";

const ROUTE = { baseUrl: "http://127.0.0.1:1/gateway", key: "tw_key", model: "small" };
const BARE = { files: {}, env: {} };

test("a model's name stays text in the lines to paste", () => {
  const model = 'it\'s $(echo run) `echo run` "$HOME"\n; exit 1';
  const { env } = withPasted(BARE, connectionOf("opencode", { ...ROUTE, model, provider: "vllm" }));
  expect(JSON.parse(env.OPENCODE_CONFIG_CONTENT).model).toBe(`turnweigh/${model}`);
});

test("once its lines are undone, no agent is left pointing at the gateway", () => {
  const all = AGENTS.flatMap(({ name }) =>
    PROVIDER_IDS.flatMap((provider) => connectionOf(name, { ...ROUTE, provider }) ?? []),
  );
  expect(all.length).toBeGreaterThan(AGENTS.length);
  for (const lines of all) {
    const connected = withPasted(BARE, lines);
    const { env, files } = withPasted(connected, { ...lines, text: lines.undo });
    expect(JSON.stringify(connected)).toContain(ROUTE.baseUrl);
    expect(JSON.stringify(env)).not.toMatch(/gateway|tw_key/);
    expect(Object.values(files).join()).not.toContain('model_provider = "turnweigh"');
  }
});

test("Claude Code keeps a user's own choice of tool search", () => {
  const lines = connectionOf("Claude Code", { ...ROUTE, provider: "anthropic" });
  const searchAfter = (env) => withPasted({ files: {}, env }, lines).env.ENABLE_TOOL_SEARCH;
  expect([searchAfter({}), searchAfter({ ENABLE_TOOL_SEARCH: "false" })]).toEqual(["true", "false"]);
});

test("an agent gets no lines for a provider that lacks its API", () => {
  expect(connectionOf("Codex", { ...ROUTE, provider: "anthropic" })).toBeNull();
  expect(connectionOf("Claude Code", { ...ROUTE, provider: "openai" })).toBeNull();
  expect(connectionOf("Gemini CLI", { ...ROUTE, provider: "openrouter" })).toBeNull();
});
