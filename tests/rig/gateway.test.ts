import { join } from "node:path";
import { expect, test } from "vitest";
import { BASELINE_SPEC } from "@/lib/engine/strategies/spec";
import { readSessions } from "@/tests/read-sessions";
import { setUpWorkspaces } from "@/tests/services/harness";
import type { Driver } from "./agents/driver";
import { driverOf } from "./agents/registry";
import { type GatewayRun, runBehindGateway } from "./gateway/behind";
import { GATEWAY_CASES } from "./gateway/cases";
import { predictedSaving } from "./gateway/predict";
import { offeredSpecs } from "./gateway/specs";
import { longTask } from "./gateway/task";
import { installedAgents } from "./run-scenario";
import { runsFolder } from "./runs-folder";
import { billOf, LEAST_CHANGE, percent, TOLERANCE } from "./totals";

const root = runsFolder();
const newWorkspace = setUpWorkspaces();

/** All but those that an agent earns by itself with its first request after its own compaction, gateway or not. */
function rejectionsIn({ exchanges, ledger }: GatewayRun, { recoversFrom }: Driver): string[] {
  let purpose: string | undefined;
  return exchanges.flatMap(({ rejection, billedAs }) => {
    purpose = ledger.find(({ id }) => id === billedAs)?.purpose ?? purpose;
    return rejection && !(purpose === "compaction" && recoversFrom?.test(rejection)) ? rejection : [];
  });
}

for (const { upstream, note, task, specs, sample, check, ...each } of GATEWAY_CASES) {
  const agent = installedAgents().find(({ name }) => name === each.agent);
  if (!agent) continue;
  const driver = driverOf(agent.name);
  const name = [agent.name, note].filter(Boolean).join(" on ");
  const scenario = task?.(longTask(driver)) ?? longTask(driver);
  let unchanged: Promise<GatewayRun> | undefined;

  async function play(spec: string): Promise<GatewayRun> {
    const folder = join(root, "gateway", `${name} ${spec}`.replace(/\W+/g, "-"));
    const run = await runBehindGateway(await newWorkspace(), { agent, scenario, upstream, spec }, folder);
    expect(rejectionsIn(run, driver)).toEqual([]);
    expect(run.experiment.flagged.flatMap(({ flags }) => flags)).toEqual([]);
    expect(run.stepsLeft).toBe(0);
    expect(run.experiment.arms[1]).toMatchObject({
      traces: 1,
      calls: run.ledger.length,
      costUsd: expect.closeTo(billOf(run), 6),
    });
    return run;
  }

  async function playUnchanged(): Promise<GatewayRun> {
    const run = await play(BASELINE_SPEC);
    const purposes = run.ledger.map(({ purpose }) => purpose);
    if (driver.delegate) expect(purposes).toContain("subagent");
    if (scenario.settings === driver.compactEarly && driver.compactEarly) expect(purposes).toContain("compaction");
    return run;
  }

  for (const spec of specs ?? (await offeredSpecs(upstream.model, each.options))) {
    const strategy = spec.replace(/:.*/, "");
    test.skipIf(!sample?.includes(strategy) && !process.env.RIG_ALL)(
      `${name} behind the gateway, ${spec}`,
      async () => {
        unchanged ??= playUnchanged();
        const plain = await unchanged;
        const changed = await play(spec);
        check?.(changed, plain);
        const realised = 1 - billOf(changed) / billOf(plain);
        const [byTrace, byLog] = [plain.traces, readSessions([plain.logs], () => {})].map((traces) =>
          predictedSaving(traces, spec),
        );
        console.log(
          `${name}, ${spec}: realised ${percent(realised)}, predicted ${percent(byTrace)}, from its log ${percent(byLog)}`,
        );
        expect(Math.abs(realised)).toBeGreaterThan(LEAST_CHANGE);
        expect(Math.abs(byTrace - realised)).toBeLessThanOrEqual(each.misses?.[strategy] ?? TOLERANCE);
      },
    );
  }
}
