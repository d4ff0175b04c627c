import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { connectionOf } from "@/lib/engine/plan/agents";
import { createApiKey } from "@/lib/server/services/api-keys/create";
import { saveConnection } from "@/lib/server/services/connections/save";
import { createExperiment } from "@/lib/server/services/experiments/create";
import type { Context } from "@/lib/server/services/service";
import { listen, settled } from "@/tests/services/gateway";
import { DUMMY_KEY } from "../agents/driver";
import { type Installed, runScenario, type Scenario } from "../run-scenario";
import { withWriter } from "./writer";

/** The experiment's connection, and the agent's model as the provider names it. */
export interface Upstream {
  provider: string;
  model: string;
  /** Below the scripted provider's address. By default `/v1`. */
  path?: string;
  /** The product's name for the agent. With it, the agent is connected by the lines that a test's page shows. */
  linesOf?: string;
}

export interface Trial {
  agent: Installed;
  scenario: Scenario;
  upstream: Upstream;
  spec: string;
}

/** Runs a real agent through the gateway, on one arm, in a workspace of its own. It must be called within a test. */
export async function runBehindGateway(context: Context, { agent, scenario, upstream, spec }: Trial, folder: string) {
  const { provider, model, path = "/v1", linesOf } = upstream;
  const { key } = await createApiKey(context, { name: "Agent" });
  const arms = [
    { name: "control", spec: "as-recorded" },
    { name: "tried", spec },
  ];
  let id = "";
  const pasted = [...(scenario.pasted ?? [])];
  async function baseUrl(providerUrl: string) {
    const connection = { provider, name: "Provider", baseUrl: providerUrl + path, apiKey: DUMMY_KEY };
    const { id: connectionId } = await saveConnection(context, connection);
    ({ id } = await createExperiment(context, { name: "Trial", connectionId, model, arms, maxUsd: 1000 }));
    const gateway = `${await listen(context)}/${id}/arms/tried`;
    if (!linesOf) return gateway;
    // Its own setup points at the provider, so a wrong line shows as calls that the gateway never saw.
    pasted.push(connectionOf(linesOf, { baseUrl: gateway, key, model, provider }));
    return providerUrl;
  }
  const around: Scenario["around"] = (script) => withWriter(scenario.around?.(script) ?? script);
  const run = await runScenario(agent, { ...scenario, pasted, baseUrl, apiKey: () => key, around }, folder);
  const { experiment, traces } = await settled(context, id);
  const recorded = traces.map(({ trace }) => trace);
  await writeFile(join(folder, "traces.json"), JSON.stringify(recorded));
  return { ...run, experiment, traces: recorded };
}

export type GatewayRun = Awaited<ReturnType<typeof runBehindGateway>>;
