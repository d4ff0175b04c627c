import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { DUMMY_KEY, type Setup } from "./agents/driver";
import { driverOf } from "./agents/registry";
import { type Pasted, withPasted } from "./paste";
import { ageLogs } from "./pause";
import { type ProviderOptions, startProvider } from "./provider/server";
import { scriptedModel, type Turn } from "./script";

export interface Installed {
  name: string;
  version: string;
  bin: string;
}

export interface Scenario extends Setup {
  turns: Turn[];
  /** More files, by their path under the agent's home. The agent works in `project` there. */
  files?: Record<string, string>;
  /** What the model goes on to say in each summary, in turn. */
  summaries?: string[];
  /** Added to the agent's own setup, as a user would add it. */
  pasted?: Pasted[];
  /** The address that the agent is given, for something that stands between it and the provider. */
  baseUrl?(providerUrl: string): string | Promise<string>;
  /** The key that it takes there. Asked for after the address. */
  apiKey?(): string;
  /** Stands before the script, to answer requests that are not the agent's or to change a reply. */
  around?(script: ProviderOptions["reply"]): ProviderOptions["reply"];
}

const COMMAND_TIMEOUT_MS = 240_000;

export function installedAgents(): Installed[] {
  if (!process.env.RIG_AGENTS) throw new Error("Start the agents' tests with tests/rig/run.");
  return JSON.parse(process.env.RIG_AGENTS);
}

function requireLoopbackAlone(): void {
  const addresses = Object.values(networkInterfaces()).flat();
  if (addresses.some((address) => !address?.internal))
    throw new Error("Agents run only in a network of loopback alone.");
}

async function execute([program = "", ...args]: string[], cwd: string, env: Record<string, string>): Promise<string> {
  const child = spawn(program, args, {
    cwd,
    env: env as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: COMMAND_TIMEOUT_MS,
  });
  const [output, errors, [code, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  if (code !== 0)
    throw new Error(`${program} ended with ${code ?? signal}:\n${output.slice(-2000)}\n${errors.slice(-2000)}`);
  return output;
}

/** Runs a real agent against the scripted provider. `folder` is emptied, and gets its home, the ledger and the requests. */
export async function runScenario(agent: Installed, scenario: Scenario, folder: string) {
  requireLoopbackAlone();
  const driver = driverOf(agent.name);
  const home = join(folder, "home");
  const project = join(home, "project");
  const temporary = join(folder, "tmp");
  const logs = join(home, driver.logs);
  await rm(folder, { recursive: true, force: true });
  for (const path of [project, temporary]) await mkdir(path, { recursive: true });

  const script = scriptedModel(driver, scenario.turns, scenario.summaries);
  let pausedMs = 0;
  const reply = scenario.around?.(script.reply) ?? script.reply;
  const { url, ledger, exchanges, close } = await startProvider({ reply, now: () => Date.now() + pausedMs });
  const outputs: string[] = [];
  try {
    const baseUrl = (await scenario.baseUrl?.(url)) ?? url;
    const PATH = [agent.bin, dirname(process.execPath), "/usr/bin", "/bin"].join(":");
    let env = {};
    for (const [index, { prompt, fork, pauseMinutes }] of scenario.turns.entries()) {
      if (pauseMinutes) {
        pausedMs += pauseMinutes * 60_000;
        await ageLogs(logs, pauseMinutes * 60_000);
      }
      const { model, settings = {}, pasted = [] } = scenario;
      const start = index === 0 ? "new" : fork ? "fork" : "resume";
      const launch = driver.launch({ baseUrl, home, prompt, start, model, settings, pasted });
      const own = { files: { ...launch.files, ...scenario.files }, env: { ...launch.env, ...scenario.env } };
      const setup = pasted.reduce(withPasted, own);
      for (const [path, content] of Object.entries(setup.files)) {
        await mkdir(dirname(join(home, path)), { recursive: true });
        await writeFile(join(home, path), content);
      }
      const key = scenario.apiKey?.() ?? DUMMY_KEY;
      const keyed = Object.entries(setup.env).map(([name, value]) => [name, value.replaceAll(DUMMY_KEY, key)]);
      env = { PATH, HOME: home, TMPDIR: temporary, LANG: "C.UTF-8", ...Object.fromEntries(keyed) };
      outputs.push(await execute(launch.command, project, env));
    }
    await driver.exportLogs?.((command) => execute(command, project, env), logs);
  } finally {
    await close();
    await writeFile(join(folder, "ledger.json"), JSON.stringify(ledger, null, 2));
    await writeFile(join(folder, "requests.jsonl"), exchanges.map((each) => `${JSON.stringify(each)}\n`).join(""));
  }
  return { logs, ledger, exchanges, outputs, stepsLeft: script.stepsLeft() };
}
