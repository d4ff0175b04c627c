import { join } from "node:path";
import { expect, test } from "vitest";
import { setUpWorkspaces } from "@/tests/services/harness";
import { geminiCli } from "./agents/gemini-cli";
import { runBehindGateway } from "./gateway/behind";
import { GEMINI, inTwoTurns } from "./gateway/gemini-cli";
import { longTask } from "./gateway/task";
import { installedAgents } from "./run-scenario";
import { runsFolder } from "./runs-folder";
import { billOf } from "./totals";

const root = runsFolder();
const newWorkspace = setUpWorkspaces();
const agent = installedAgents().find(({ name }) => name === geminiCli.name);

test.skipIf(!agent || !process.env.RIG_ALL)(
  "unnamed, Gemini CLI is one conversation across a resume and a compaction, and its side calls are none",
  async () => {
    const trial = { agent, scenario: inTwoTurns(longTask(geminiCli)), upstream: GEMINI, spec: "as-recorded" };
    const run = await runBehindGateway(await newWorkspace(), trial, join(root, "gemini-unnamed"));
    expect(run.ledger.map(({ purpose }) => purpose)).toEqual(expect.arrayContaining(["side", "compaction"]));
    expect(run.traces.map(({ title }) => title).sort()).toEqual([
      "Count the second shelf.",
      "Read every file in data.",
    ]);
    const compactors = run.traces.flatMap(({ threads }) => threads.filter(({ role }) => role === "compactor"));
    expect(compactors).toHaveLength(run.ledger.filter(({ purpose }) => purpose === "compaction").length);
    const ledger = run.ledger.filter(({ purpose }) => purpose !== "side");
    expect(run.experiment.arms[1]).toMatchObject({
      calls: ledger.length,
      costUsd: expect.closeTo(billOf({ ledger }), 6),
    });
    expect(run.experiment.spending.spentUsd).toBeCloseTo(billOf(run), 6);
  },
);
