import { expect, test } from "vitest";
import { toolTurn } from "../providers/tool-loop";
import { CALL_USD, EDITED, fileText, openGateway } from "./gateway";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const armsOf = (agents) => agents.map(({ arms }) => [...new Set(arms)].join()).sort();
const isForWriter = ({ body }) => body.messages[0].role === "system";
const SUMMARY = "summary:trigger=400,cap=50,keep=1";

test.each([
  ["replies of their own", undefined],
  ["the very same replies", "call_0"],
])("parallel runs of one task with %s are dealt evenly, and each keeps its arm", async (_, callId) => {
  const { agent, settled } = await openGateway(await newWorkspace(), { respond: (r) => toolTurn(r, { callId }) });
  const agents = await Promise.all([1, 2, 3, 4].map(() => agent({ below: "/tasks/one" }).step(4)));
  // Runs that are alike in every byte can only be told apart as a group.
  if (!callId) expect(armsOf(agents)).toEqual(["edited", "edited", "plain", "plain"]);
  const { traces } = await settled();
  expect(traces.map(({ tags, calls }) => `${tags.arm} ${calls}`).sort()).toEqual([
    "edited 4",
    "edited 4",
    "plain 4",
    "plain 4",
  ]);
});

test("a task that runs twice gets each arm once", async () => {
  const { agent } = await openGateway(await newWorkspace());
  const run = (task) => agent({ headers: { "x-turnweigh-task": task } }).step(2);
  const first = [await run("a"), await run("b"), await run("c")];
  const second = [await run("c"), await run("a"), await run("b")];
  for (const pair of [0, 1, 2]) expect(armsOf([first[pair], second[(pair + 1) % 3]])).toEqual(["edited", "plain"]);
});

test("a named conversation holds its sub-agents as threads, on one arm", async () => {
  const { agent, settled } = await openGateway(await newWorkspace());
  const named = { headers: { "x-turnweigh-conversation": "session-1" } };
  const [main, helper] = [agent(named), agent(named, "Look something up.")];
  await Promise.all([main.step(3), helper.step(2)]);
  expect(new Set([...main.arms, ...helper.arms]).size).toBe(1);
  const [{ trace }, ...others] = (await settled()).traces;
  expect(trace.threads.map(({ role, calls }) => `${role} ${calls.length}`)).toEqual(["main 3", "subagent 2"]);
  expect(others).toEqual([]);
});

test("the agent's own masking, rewind and summary are followed in one trace", async () => {
  const summary = "The agent read four files and found that each repeats a few words thirty times over. ".repeat(4);
  const respond = (request) => toolTurn(request, request.raw.includes("Summarise.") ? { says: summary } : {});
  const { agent, sent, settled } = await openGateway(await newWorkspace(), { respond, spec: "mask:keep=2" });
  const run = await agent(EDITED).step(3);
  run.messages[2].content = "[cleared]";
  await run.step();
  expect(sent.at(-1).body.messages[2].content).toBe("[cleared]");
  run.messages.length = 5;
  await run.step();
  expect(sent.at(-1).body.messages[4].content).toBe(fileText(2));
  run.messages.push({ role: "user", content: "Summarise." });
  await run.step();
  run.messages = [{ role: "user", content: `So far: ${summary}` }];
  await run.step(2);

  const { traces } = await settled();
  expect(traces).toMatchObject([{ calls: 8, warnings: [] }]);
  const kinds = traces[0].trace.threads[0].calls.flatMap(({ events }) => events.map(({ kind }) => kind));
  expect(kinds).toEqual(expect.arrayContaining(["prune", "rewind", "compaction"]));
});

test("a summary is written once, stays the same in later prompts, and is part of the spend", async () => {
  const respond = (request, index) => toolTurn(request, isForWriter(request) ? { says: `Summary ${index}.` } : {});
  const { agent, post, sent, settled } = await openGateway(await newWorkspace(), { respond, spec: SUMMARY });
  const run = await agent(EDITED).step(4);
  await post({ messages: run.messages.slice(0, -2) }, EDITED);
  run.messages[2].content += " The agent changed this.";
  await run.step();

  expect(sent.filter(isForWriter)).toHaveLength(1);
  const note = { role: "user", content: "Summary of earlier steps:\nSummary 3." };
  expect(sent.slice(4).map(({ body }) => body.messages.slice(0, 2))).toEqual(Array(3).fill([run.messages[0], note]));
  const { traces, experiment } = await settled();
  expect(traces[0].trace.threads.map(({ role, calls }) => `${role} ${calls.length}`)).toEqual([
    "main 6",
    "compactor 1",
  ]);
  expect(traces[0].costUsd).toBeCloseTo(7 * CALL_USD, 9);
  expect(experiment.spending.spentUsd).toBeCloseTo(7 * CALL_USD, 9);
});

test("when the writer fails, the original goes through and the trace is flagged", async () => {
  const respond = (request) => (isForWriter(request) ? { status: 403, body: {} } : toolTurn(request));
  const { agent, sent, settled } = await openGateway(await newWorkspace(), { respond, spec: SUMMARY });
  const { messages } = await agent(EDITED).step(4);
  expect(sent.at(-1).body.messages).toEqual(messages.slice(0, -2));
  const { traces, experiment } = await settled();
  expect(traces).toMatchObject([{ tags: { flag: "sent-original" }, warnings: [expect.stringContaining("HTTP 403")] }]);
  expect(experiment.arms.map(({ sentOriginal }) => sentOriginal)).toEqual([0, 1]);
});

test("a state arm sends the task, the writer's state and the newest observation as plain text", async () => {
  const says = JSON.stringify({ findings: ["a.txt repeats itself"] });
  const respond = (request) => toolTurn(request, isForWriter(request) ? { says } : {});
  const { agent, sent, settled } = await openGateway(await newWorkspace(), { respond, spec: "state" });
  await agent(EDITED).step(4);
  expect(sent.at(-1).body.messages.map(({ role, content }) => `${role} ${content}`)).toEqual([
    "user Read the files.",
    expect.stringMatching(/^user Current state:\n.*a\.txt repeats itself/),
    'user You called read:\n{"path": "a.txt"}',
    `user Result:\n${fileText(3)}`,
  ]);
  expect((await settled()).traces).toMatchObject([{ calls: 7, warnings: [expect.stringContaining("no valid patch")] }]);
});
