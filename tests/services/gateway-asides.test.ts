import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { conversations } from "@/db/schema/experiments";
import { updateExperiment } from "@/lib/server/services/experiments/update";
import { failBuild } from "@/lib/server/services/gateway/build";
import { loadReport } from "@/lib/server/services/report-store/rows";
import { toolTurn } from "../providers/tool-loop";
import { EDITED, fileText, openGateway } from "./gateway";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const MODEL = "claude-sonnet-4-6";
const ATTRIBUTION = { type: "text", text: "x-anthropic-billing-header: cc_version=2;" };
const TOOLS = [{ name: "read", input_schema: {} }];
const SUMMARY = "The files were read one by one, and each of them said much the same as the last. ".repeat(3).trim();
const threadsOf = ({ trace }) => trace.threads.map(({ role, calls }) => `${role} ${calls.length}`);
const ends = ({ body }, words: string) => JSON.stringify(body.messages.at(-1)).includes(words);

/** A client that asks as Claude Code does, with a cache marker on its last block. */
async function openSession(options) {
  const gateway = await openGateway(await newWorkspace(), { provider: "anthropic", model: MODEL, ...options });
  async function ask(body, session = "one") {
    const response = await fetch(`${gateway.url}${EDITED.below}/v1/messages`, {
      method: "POST",
      headers: { "x-api-key": gateway.key, "x-claude-code-session-id": session },
      body: JSON.stringify({ model: MODEL, max_tokens: 100, system: [ATTRIBUTION], ...body }),
    });
    return (await response.json()).content;
  }
  const messages = [{ role: "user", content: [{ type: "text", text: "Read the files." }] }];
  async function step(times: number, more = {}) {
    for (let done = 0; done < times; done++) {
      const [last] = messages.at(-1).content;
      const marked = { role: "user", content: [{ ...last, cache_control: { type: "ephemeral" } }] };
      const content = await ask({ tools: TOOLS, messages: messages.with(-1, marked), ...more });
      const result = { type: "tool_result", tool_use_id: content.at(-1).id, content: fileText(messages.length) };
      messages.push({ role: "assistant", content }, { role: "user", content: [result] });
    }
  }
  return { ...gateway, ask, messages, step };
}

test("a probe or a title is not edited, is billed with its session, and alone makes no conversation", async () => {
  const { ask, step, sent, settled } = await openSession({ spec: "state" });
  const probe = { system: undefined, max_tokens: 1, messages: [{ role: "user", content: "quota" }] };
  const title = { messages: [{ role: "user", content: "Give this a title." }] };
  for (const session of ["idle", "one"]) for (const body of [probe, title]) await ask(body, session);
  await step(1);

  expect(sent.map(({ body }) => body.messages.length)).toEqual([1, 1, 1, 1, 2]);
  const { traces } = await settled();
  expect(traces).toMatchObject([{ title: "Read the files.", calls: 3 }]);
});

test("an agent's call for its own summary is no step, and the history that follows is one compaction", async () => {
  const respond = (request) => toolTurn(request, ends(request, "Sum up.") ? { says: SUMMARY } : {});
  const { ask, step, messages, settled } = await openSession({ spec: "mask:keep=9,recall=false", respond });
  await step(3);
  await ask({ tools: TOOLS, messages: [...messages, { role: "user", content: "Sum up." }] });
  messages.splice(0, Infinity, { role: "user", content: [{ type: "text", text: `So far: ${SUMMARY}` }] });
  await step(2);

  const { traces } = await settled();
  expect(traces.map(threadsOf)).toEqual([["main 5", "compactor 1"]]);
  const { blocks, calls } = traces[0].trace.threads[0];
  expect(calls.flatMap(({ events }) => events)).toMatchObject([{ kind: "compaction", automatic: true }]);
  // Only the summary's call was sent the third result, which a replay without that call still needs.
  expect(calls[3].added.map((id) => blocks[id].text)).toContain(fileText(5));
});

test.each([
  ["writes it", { says: "So far." }, 1],
  ["calls a tool instead", {}, 2],
])("our summary is asked for after the agent's cached prompt, and the model %s", async (_, inPlace, writerCalls) => {
  const respond = (request) => {
    if (ends(request, "summarise this conversation")) return toolTurn(request, inPlace);
    return toolTurn(request, request.body.tools ? {} : { says: "So far." });
  };
  const { step, sent, settled } = await openSession({ spec: "summary:trigger=400,cap=50,keep=1", respond });
  await step(4);

  const [before, asking] = [sent[2].body, sent[3].body];
  expect(asking).toMatchObject({ tools: before.tools, system: before.system });
  expect(asking.messages.slice(0, 5)).toEqual(before.messages);
  expect(JSON.stringify(asking.messages.slice(5))).not.toContain("cache_control");
  expect(sent.at(-1).body.messages[1].content).toBe("Summary of earlier steps:\nSo far.");
  const { traces, experiment } = await settled();
  expect(traces.map(threadsOf)).toEqual([["main 4", `compactor ${writerCalls}`]]);
  expect(experiment.spending.spentUsd).toBeCloseTo(traces[0].costUsd, 9);
});

test.each([
  ["must be answered in JSON", { output_config: { format: { type: "json_schema", schema: {} } } }],
  ["leaves too few tokens", { max_tokens: 20 }],
])("our summary is not asked for in a request that %s", async (_, more) => {
  function respond(request) {
    if (ends(request, "summarise this conversation")) return toolTurn(request, { says: '{"answer": null}' });
    return toolTurn(request, request.body.tools ? {} : { says: "So far." });
  }
  const { step, sent, settled } = await openSession({ spec: "summary:trigger=400,cap=50,keep=1", respond });
  await step(4, more);
  expect(sent.at(-1).body.messages[1].content).toBe("Summary of earlier steps:\nSo far.");
  expect((await settled()).traces.map(threadsOf)).toEqual([["main 4", "compactor 1"]]);
});

test("an ended experiment keeps its totals when its last build fails", async () => {
  const context = await newWorkspace();
  const { id, agent, settled } = await openGateway(context);
  await agent(EDITED).step();
  await settled();
  const isItsOwn = eq(conversations.experimentId, id);
  const [conversation] = await context.db.update(conversations).set({ building: true }).where(isItsOwn).returning();
  await updateExperiment(context, { id, status: "ended" });
  await failBuild(context, { id: conversation.id });
  expect((await loadReport(context, "experiment", id, "totals")).totals).toMatchObject([{ traces: 1, calls: 1 }]);
});
