import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { createUploadKey } from "@/lib/server/services/api-keys/create";
import { listTraces } from "@/lib/server/services/traces/list";
import { setUpWorkspaces } from "../services/harness";
import { newLaptop, serveApi } from "../services/syncing";
import { driverOf } from "./agents/registry";
import { installedAgents, runScenario } from "./run-scenario";
import { casesOf } from "./scenarios";
import { inspect } from "./totals";

const newWorkspace = setUpWorkspaces();

const HOOK_FILES = {
  "claude-code": ".claude/settings.json",
  codex: ".codex/hooks.json",
  "gemini-cli": ".gemini/settings.json",
};

/** The setting that Codex writes when its user trusts the hook in /hooks. */
async function trustInCodex(bin: string, env: { HOME: string }) {
  const child = spawn(join(bin, "codex"), ["app-server"], { env, cwd: env.HOME, stdio: ["pipe", "pipe", "ignore"] });
  const send = (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "rig", version: "1" } } });
  for await (const line of createInterface(child.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 1) send({ id: 2, method: "hooks/list", params: { cwds: [env.HOME] } });
    if (id !== 2) continue;
    child.stdin.end();
    const [{ key, currentHash }] = result.data[0].hooks;
    return { [`hooks.state.${JSON.stringify(key)}.trusted_hash`]: currentHash };
  }
}

for (const agent of installedAgents()) {
  const hookFile = HOOK_FILES[agent.name];
  test(`${agent.name}: ${hookFile ? "its own hook sends" : "sync finds"} the conversation`, async () => {
    const context = await newWorkspace();
    const { url } = await serveApi(context);
    const laptop = newLaptop({}, { TURNWEIGH_API_KEY: (await createUploadKey(context, { person: "Ana" })).key });
    const folder = laptop.at("run");
    const env = { HOME: join(folder, "home"), PATH: [agent.bin, dirname(process.execPath), "/usr/bin"].join(":") };
    const read = (file: string) => readFileSync(join(env.HOME, file), "utf8");
    const sync = async (...flags: string[]) =>
      expect(await laptop.run(["sync", "--url", url, ...flags], env)).toMatchObject({ status: 0, stderr: "" });

    const cases = casesOf(driverOf(agent.name));
    const { scenario } = cases.find(({ name }) => name === "subagent") ?? cases[0];
    const settings = { ...scenario.settings };
    // This runs once the home is there, and before the rig writes the agent's settings.
    async function baseUrl(providerUrl: string) {
      if (!hookFile) return providerUrl;
      laptop.write(join("run/home", hookFile), "{}");
      await sync("--hook");
      Object.assign(settings, agent.name === "codex" ? await trustInCodex(agent.bin, env) : JSON.parse(read(hookFile)));
      return providerUrl;
    }
    const { logs } = await runScenario(agent, { ...scenario, settings, baseUrl }, folder);
    if (hookFile) await expect.poll(() => read(".turnweigh-sync/hook.log")).toContain("as Ana");
    else await sync();

    const { rows } = await listTraces(context, {});
    const total = (key: string) => rows.reduce((sum, row) => sum + row[key], 0);
    expect(total("calls")).toBeGreaterThan(1);
    expect(await inspect(logs)).toMatchObject({
      calls: total("calls"),
      input: total("inputTokens"),
      output: total("outputTokens"),
      costUsd: expect.closeTo(total("costUsd"), 6),
    });
  });
}
