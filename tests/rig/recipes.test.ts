import { join } from "node:path";
import { expect, test } from "vitest";
import { driverOf } from "./agents/registry";
import { adviceFor } from "./recipes/advice";
import { followUps } from "./recipes/follow-up";
import { RECIPE_CASES } from "./recipes/registry";
import { installedAgents, runScenario, type Scenario } from "./run-scenario";
import { runsFolder } from "./runs-folder";
import type { Run } from "./scenarios";
import { billOf, LEAST_CHANGE, percent, TOLERANCE } from "./totals";

/** Their logs tell how long each cut result was. */
const FOLLOWED_UP = ["claude-code", "codex"];

const root = runsFolder();

for (const agent of installedAgents()) {
  const { recoversFrom } = driverOf(agent.name);
  const plainRuns = new Map<Scenario, Promise<Run>>();

  async function play(scenario: Scenario, folder: string): Promise<Run> {
    const run = await runScenario(agent, scenario, join(root, agent.name, folder.replace(/\W+/g, "-")));
    const rejections = run.exchanges.flatMap((exchange) => exchange.rejection ?? []);
    expect(rejections.filter((message) => !recoversFrom?.test(message))).toEqual([]);
    expect(run.stepsLeft).toBe(0);
    return run;
  }

  for (const each of RECIPE_CASES[agent.name] ?? []) {
    const { name, task, check, slow } = each;
    test.skipIf(slow && !process.env.RIG_ALL)(`${agent.name}, ${name}: it acts as predicted`, async () => {
      const running = plainRuns.get(task) ?? play(task, `without ${name}`);
      plainRuns.set(task, running);
      const plain = await running;
      const { pastes, saving, change } = adviceFor(plain.logs, each);
      const changed = await play({ ...task, pasted: pastes }, `with ${name}`);
      check?.(changed, plain);
      if (saving === null) return expect(check).toBeDefined();
      const realised = 1 - billOf(changed) / billOf(plain);
      console.log(`${agent.name}, ${name}: predicted ${percent(saving)}, realised ${percent(realised)}`);
      expect(Math.abs(realised)).toBeGreaterThan(LEAST_CHANGE);
      expect(Math.abs(saving - realised)).toBeLessThanOrEqual(TOLERANCE);

      if (slow || !("lever" in each) || !FOLLOWED_UP.includes(agent.name)) return;
      for (const unchanged of await followUps(change, plain))
        expect(unchanged).toMatchObject({ verdict: "not-adopted", saving: null });
      const [withText, withoutText] = await followUps(change, plain, changed);
      expect(withText).toMatchObject({
        verdict: realised > 0 ? "confirmed" : "costs-more",
        people: [{ status: "adopted" }],
      });
      const found = withText?.saving?.share.mid ?? Number.NaN;
      console.log(`${agent.name}, ${name}: followed up from the logs ${percent(found)}`);
      expect(Math.abs(found - realised)).toBeLessThanOrEqual(TOLERANCE);
      expect(withoutText).toEqual(withText);
    });
  }
}
