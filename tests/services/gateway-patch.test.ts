import { expect, test } from "vitest";
import { toolTurn } from "../providers/tool-loop";
import { CALL_USD, EDITED, fileText, openGateway } from "./gateway";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const tools = [{ type: "function", function: { name: "read" } }];
const tagged = (patch: string) => `<state_patch>${patch}</state_patch>`;
const isForWriter = ({ body }) => !body.tools;

/** Takes a step for each text, which the model writes beside its call, and then one more. */
async function run(spec: string, texts: string[]) {
  const left = [...texts];
  function respond(request) {
    if (isForWriter(request)) return toolTurn(request, { says: '{"plan":["from the writer"]}' });
    const answer = toolTurn(request);
    answer.body.choices[0].message.content = left.shift() ?? null;
    return answer;
  }
  const gateway = await openGateway(await newWorkspace(), { respond, spec });
  const messages = [{ role: "user", content: "Read the files." }];
  for (let step = 0; step <= texts.length; step++) {
    const { message } = (await (await gateway.post({ messages, tools }, EDITED)).json()).choices[0];
    messages.push(message, { role: "tool", tool_call_id: message.tool_calls[0].id, content: fileText(step) });
  }
  const last = gateway.sent.at(-1).body.messages;
  const state = last.map(({ content }) => /^Current state:\n(.*)/.exec(content)?.[1]).find(Boolean);
  return { ...gateway, last, state: JSON.parse(state) };
}

test.each(["state", "stateful"])(
  "under %s the agent's own patches make the state, with no other call",
  async (spec) => {
    const { state, last, settled } = await run(spec, [
      `First. ${tagged('{"files":{"a":"1","b":"2"}}')}`,
      tagged('{"files":{"a":null,"c":"3"},"plan":["go on"]}'),
    ]);
    expect(state).toEqual({ plan: ["go on"], files: { b: "2", c: "3" }, changes: [], checks: {}, findings: [] });
    // Only the instruction holds the tag.
    expect(last.filter(({ content }) => content.includes("<state_patch>"))).toHaveLength(1);
    expect((await settled()).traces).toMatchObject([{ calls: 3, warnings: [] }]);
  },
);

test("the writer is called, counted and billed for each reply without a valid patch, and for no other", async () => {
  const { state, sent, settled } = await run("state:cap=100", [
    "No patch.",
    tagged('{"files":{"a":"1"}}'),
    tagged('{"files":{"changes":["broken"]},}'),
    tagged('{"files":["wrong type"]}'),
    tagged('{"unknown":1}'),
    tagged(JSON.stringify({ findings: [fileText(0)] })),
  ]);
  expect(state).toEqual({ plan: ["from the writer"], files: { a: "1" }, changes: [], checks: {}, findings: [] });
  expect(sent.filter(isForWriter)).toHaveLength(5);
  const { experiment, traces } = await settled();
  expect(experiment.arms[1]).toMatchObject({ calls: 12, costUsd: expect.closeTo(12 * CALL_USD, 9) });
  expect(traces[0].warnings).toEqual([expect.stringMatching(/no valid patch.*\(5 calls\)/)]);
});

test("a secret in a patch is masked in the state, which is stored", async () => {
  const { state, settled } = await run("state", [
    tagged(`{"findings":["The key is sk-ant-api03-${"aB3x".repeat(12)}"]}`),
  ]);
  expect(state.findings).toEqual([expect.stringMatching(/^The key is (?!.*aB3xaB3x)/)]);
  await settled();
});
