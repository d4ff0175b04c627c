import { expect, test } from "vitest";
import { attachOutcomeFiles, attachOutcomes } from "@/lib/server/services/outcomes/attach";
import { exportStoredTrace } from "@/lib/server/services/traces/export";
import { getTrace } from "@/lib/server/services/traces/get";
import { listTraces } from "@/lib/server/services/traces/list";
import { armTrace, fileOf } from "../arm-traces";
import { uploadLogs } from "./comparing";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();

async function workspaceWith(...traces) {
  const context = await newWorkspace();
  await uploadLogs(context, fileOf(traces));
  const attach = (files, scope = {}) =>
    attachOutcomeFiles(context, {
      ...scope,
      files: Object.entries(files).map(([name, content]) => ({
        name,
        bytes: Buffer.from(typeof content === "string" ? content : JSON.stringify(content)),
      })),
    });
  const stored = async () =>
    Object.fromEntries((await listTraces(context, {})).rows.map((row) => [row.sessionId, [row.taskId, row.outcome]]));
  return { context, attach, stored };
}

test("what is attached outlives a grown log, is exported, and can be taken back", async () => {
  const context = await newWorkspace();
  const [id] = await uploadLogs(context, fileOf([armTrace("a", "x", { outcome: 1 })]));
  await attachOutcomes(context, { outcomes: [{ traceId: id, taskId: "renamed", outcome: false }] });
  await uploadLogs(context, fileOf([armTrace("a", "x", { outcome: 1, calls: 3 })]));
  expect(await getTrace(context, { id })).toMatchObject({ calls: 3, taskId: "renamed", outcome: 0 });
  const exported = JSON.parse(Buffer.from(await exportStoredTrace(context, { id })).toString());
  expect(exported).toMatchObject({
    taskId: "renamed",
    outcome: 0,
    threads: [{ calls: [{ latencyMs: 1000 }, {}, {}] }],
  });
  await attachOutcomes(context, { outcomes: [{ sessionId: "a-x-0", outcome: null }] });
  expect(await getTrace(context, { id })).toMatchObject({ taskId: "renamed", outcome: 1 });
});

test("a SWE-bench report goes to one variant, and says what it could not place", async () => {
  const { attach, stored } = await workspaceWith(
    armTrace("a", "x"),
    armTrace("b", "x"),
    armTrace("b", "y"),
    armTrace("b", "z"),
  );
  const files = { "run.json": { resolved_ids: ["x", "gone"], error_ids: ["y"], incomplete_ids: ["z"] } };
  await expect(attach(files)).rejects.toThrow("belongs to one variant");
  expect(await attach(files, { tags: ["arm=b"] })).toMatchObject({
    rows: { total: 4, matched: 2, unmatched: 1, withoutResult: 1 },
    coverage: { traces: 3, outcomes: 2 },
    unmatched: [{ key: "gone", where: "run.json, resolved_ids", reason: "No trace has this task id." }],
  });
  expect(await stored()).toEqual({ "a-x-0": ["x", null], "b-x-0": ["x", 1], "b-y-0": ["y", 0], "b-z-0": ["z", null] });
});

test("trajectories give task ids by response id or else by their opening, and a report can come with them", async () => {
  const unnamed = (arm, task) => armTrace(arm, task, { hasId: false });
  const { attach, stored } = await workspaceWith(unnamed("a", "x"), unnamed("a", "y"), unnamed("b", "x"));
  const trajectory = (content, id) => ({
    trajectory_format: "mini-swe-agent-1",
    messages: [
      { role: "user", content },
      { role: "assistant", content: "Done.", extra: { response: { id } } },
    ],
  });
  const files = {
    "run.json": { resolved_ids: ["repo-1"], unresolved_ids: ["repo-2"] },
    "1.json": { ...trajectory("Other words", "chatcmpl-q7w8e9r0t1-a-x-0-1"), instance_id: "repo-1" },
    "repo-2.traj.json": trajectory("Please solve this issue: The parser drops case <y>.", "chatcmpl-made-by-a-client"),
  };
  expect((await attach(files, { tags: ["arm=a"] })).rows).toMatchObject({ matched: 4 });
  expect(await stored()).toEqual({ "a-x-0": ["repo-1", 1], "a-y-0": ["repo-2", 0], "b-x-0": [null, null] });

  await attach({ "tasks.jsonl": { instance_id: "repo-1", problem_statement: "The parser\r\ndrops case <x>." } });
  expect((await stored())["b-x-0"]).toEqual(["repo-1", null]);
});

test("a result that fits several trials goes to none, unless its trial or the latest is named", async () => {
  const { attach, stored } = await workspaceWith(armTrace("a", "x"), armTrace("a", "x", { trial: 1 }));
  expect((await attach({ "a.csv": "task_id,outcome\nx,1" })).unmatched[0].reason).toContain("fits 2 traces");
  await attach({ "a.csv": "task_id,outcome\nx,1" }, { latest: true });
  expect(await stored()).toEqual({ "a-x-0": ["x", null], "a-x-1": ["x", 1] });
  await attach({ "a.csv": "task_id,trial,outcome\nx,0,0.5" });
  expect(await stored()).toEqual({ "a-x-0": ["x", 0.5], "a-x-1": ["x", 1] });
});

test("rows that disagree, or a damaged file among good ones, attach nothing", async () => {
  const { attach, stored } = await workspaceWith(armTrace("a", "x"));
  expect((await attach({ "a.csv": "task_id,outcome\nx,1\nx,0" })).rows).toMatchObject({ matched: 0, unmatched: 2 });
  await expect(attach({ "a.csv": "task_id,outcome\nx,1", "b.json": "{" })).rejects.toThrow("b.json: Line 1");
  expect(await stored()).toEqual({ "a-x-0": ["x", null] });
});
