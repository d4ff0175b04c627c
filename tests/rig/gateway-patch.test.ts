import { join } from "node:path";
import { expect, test } from "vitest";
import { setUpWorkspaces } from "@/tests/services/harness";
import { claudeCode } from "./agents/claude-code";
import { runBehindGateway } from "./gateway/behind";
import { longTask } from "./gateway/task";
import { installedAgents, type Scenario } from "./run-scenario";
import { runsFolder } from "./runs-folder";
import { billOf } from "./totals";

const root = runsFolder();
const newWorkspace = setUpWorkspaces();
const agent = installedAgents().find(({ name }) => name === claudeCode.name);
const PATCH = /\s*<state_patch>.*/;
const FORGOTTEN = [2, 5, 6];

test.skipIf(!agent || !process.env.RIG_ALL)(
  "a second call writes each patch that Claude Code's model forgets, and its compaction is asked for none",
  async () => {
    let replies = 0;
    const around: Scenario["around"] = (script) => (prompt, request) => {
      const reply = script(prompt, request);
      return FORGOTTEN.includes(++replies) ? { ...reply, text: reply.text.replace(PATCH, "") } : reply;
    };
    const upstream = { provider: "anthropic", model: "claude-opus-5-6" };
    const trial = { agent, scenario: { ...longTask(claudeCode), around }, upstream, spec: "stateful" };
    const run = await runBehindGateway(await newWorkspace(), trial, join(root, "forgotten-patches"));

    const asked = (purpose: string) =>
      run.ledger
        .filter((call) => call.purpose === purpose)
        .map(({ id }) => JSON.stringify(run.exchanges.find(({ billedAs }) => billedAs === id).body))
        .map((body) => body.includes("<state_patch>"));
    expect([...new Set(asked("main"))]).toEqual([true]);
    expect([...new Set(asked("compaction"))]).toEqual([false]);
    expect(asked("writer")).toHaveLength(FORGOTTEN.length);
    expect(run.experiment.arms[1]).toMatchObject({ calls: run.ledger.length, costUsd: expect.closeTo(billOf(run), 6) });
    expect(run.outputs).toEqual(["All are read.\n"]);
  },
);
