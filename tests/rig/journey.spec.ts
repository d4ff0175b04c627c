import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "../e2e/fixtures";
import { walkJourney } from "../e2e/journey";
import { claudeCode } from "./agents/claude-code";
import { firstLog } from "./agents/driver";
import type { Pasted } from "./paste";
import { startProvider } from "./provider/server";
import { installedAgents, runScenario } from "./run-scenario";
import { scriptedModel } from "./script";
import { readingTask } from "./workload";

const FIRST_RESULT = "TheFirstOfTheFiles";

/** Each file names the next, so that the plan can tell what is safe to mask. */
function taskOf(seed: number) {
  const task = readingTask({ seed, steps: 36, chars: [10_000, 20_000] });
  const paths = Object.keys(task.files);
  for (const [index, path] of paths.entries())
    task.files[path] += `\n${index === 0 ? FIRST_RESULT : ""} See ${paths[index + 1]?.replace("project/", "")}`;
  return task;
}

test("the real Claude Code goes from its plan's item to a test, to everyone and back", async ({
  signedIn: page,
}, info) => {
  const agent = installedAgents().find(({ name }) => name === claudeCode.name);
  let runs = 0;
  let script = scriptedModel(claudeCode, []);
  function run(pasted: Pasted[]) {
    const task = taskOf(++runs);
    script = scriptedModel(claudeCode, task.turns);
    return runScenario(agent, { ...task, pasted }, join(info.outputDir, `run-${runs}`));
  }
  const logs = { "session.jsonl": await readFile(firstLog((await run([])).logs)) };

  const provider = await startProvider({ reply: (...asked) => script.reply(...asked) });
  await walkJourney(page, {
    logs,
    provider,
    firstResult: FIRST_RESULT,
    async converse(lines) {
      // Without the lines, it would go to the provider that its run starts.
      expect((await run([lines])).exchanges).toEqual([]);
      expect(script.stepsLeft()).toBe(0);
    },
  }).finally(provider.close);
});
