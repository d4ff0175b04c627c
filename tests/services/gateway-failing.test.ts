import { sql } from "drizzle-orm";
import { expect, inject, onTestFinished, test, vi } from "vitest";
import { createApiKey } from "@/lib/server/services/api-keys/create";
import { revokeApiKey } from "@/lib/server/services/api-keys/revoke";
import { getExperiment } from "@/lib/server/services/experiments/get";
import { updateExperiment } from "@/lib/server/services/experiments/update";
import { PATIENCE } from "@/lib/server/services/gateway/patience";
import { toolTurn } from "../providers/tool-loop";
import { EDITED, ENDLESS, fileText, openGateway } from "./gateway";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const HELLO = { messages: [{ role: "user", content: "Hello" }] };
const never = () => new Promise(() => {});
const isForWriter = ({ body }) => body.messages[0].role === "system";

/** Makes every statement on a table fail, or only those that write it. Gives the way to mend it. */
async function breakTable({ db }, table, statement) {
  const run = (text) => db.execute(sql.raw(text));
  if (!statement) {
    await run(`alter table ${table} rename to broken`);
    return () => run(`alter table broken rename to ${table}`);
  }
  await run("create or replace function fail() returns trigger language plpgsql as $$ begin raise 'Full'; end $$");
  await run(`create trigger fault before ${statement} on ${table} for each row execute function fail()`);
  return () => run(`drop trigger fault on ${table}`);
}

const counted = (context, id, calls) =>
  vi.waitUntil(async () => (await getExperiment(context, { id })).unrecordedCalls === calls, 30_000);

test.each([
  ["loading the test", "allowances", null],
  ["claiming", "conversation_calls", "insert"],
  ["the cap's hold", "call_holds", "insert"],
])("when %s fails, the agent's bytes go through, and the call is counted later", async (_, table, statement) => {
  const context = await newWorkspace();
  const { id, agent, sent, settled } = await openGateway(context);
  const running = await agent(EDITED, "Before.").step(2);
  await settled();
  await vi.waitUntil(async () => (await getExperiment(context, { id })).spending.calls === 2, 30_000);

  const mend = await breakTable(context, table, statement);
  await running.step(4);
  expect(sent.at(-1).raw).toBe(
    JSON.stringify({ model: "small", max_tokens: 100, messages: running.messages.slice(0, -2) }),
  );
  const late = await agent(EDITED, "During.").step(2);
  await mend();

  await late.step();
  await agent(EDITED, "After.").step();
  await counted(context, id, 6);
  const { traces } = await settled();
  expect(traces.map(({ title, calls, tags }) => [title, calls, tags.calls, tags.ended]).sort()).toEqual([
    ["After.", 1, undefined, undefined],
    ["Before.", 2, "unrecorded", undefined],
    ["During.", 1, "unrecorded", undefined],
  ]);
});

test("a reply that cannot be stored reaches the agent, and is counted as unrecorded", async () => {
  const context = await newWorkspace();
  const { id, agent, settled } = await openGateway(context);
  const running = await agent().step();
  const mend = await breakTable(context, "conversation_calls", "update");
  await running.step();
  await mend();
  await counted(context, id, 1);
  expect((await settled()).traces).toMatchObject([{ calls: 1, tags: { calls: "unrecorded" } }]);
});

test("while keys cannot be read, only one that was good passes", async () => {
  const context = await newWorkspace();
  const { key, post } = await openGateway(context);
  const statusWith = async (key) => (await post(HELLO, { headers: { authorization: `Bearer ${key}` } })).status;
  const revoked = await createApiKey(context, { name: "Revoked" });
  expect([await statusWith(key), await statusWith(revoked.key)]).toEqual([200, 200]);
  await revokeApiKey(context, revoked);
  onTestFinished(await breakTable(context, "api_keys"));
  expect([await statusWith(key), await statusWith(revoked.key), await statusWith("tw_guess")]).toEqual([200, 502, 502]);
});

test("an unrecorded reply still streams", async () => {
  const context = await newWorkspace();
  const { post } = await openGateway(context, { respond: (request) => toolTurn(request, { pause: never() }) });
  onTestFinished(await breakTable(context, "conversations"));
  const { value } = await (await post({ ...HELLO, stream: true })).body.getReader().read();
  expect(Buffer.from(value).toString()).toContain('"role":"assistant"');
});

test("a cap that had no room left still refuses while the database fails", async () => {
  const context = await newWorkspace();
  const { id, post, sent } = await openGateway(context);
  await updateExperiment(context, { id, maxUsd: 0.001 });
  expect((await post(HELLO)).status).toBe(402);
  onTestFinished(await breakTable(context, "allowances"));
  expect([(await post(HELLO)).status, sent.length]).toEqual([402, 0]);
});

// A server's other connections would go on answering. The suite of faults freezes a whole one.
test.skipIf(inject("postgresUrl"))("an embedded database that is held up is not waited for", async () => {
  const context = await newWorkspace();
  const { id, agent, settled } = await openGateway(context);
  const running = await agent(EDITED).step(2);
  await settled();
  await context.db.transaction(async () => {
    Object.assign(PATIENCE, { databaseMs: 100, stalledMs: 100 });
    await running.step(2);
    Object.assign(PATIENCE, ENDLESS);
  });
  await counted(context, id, 2);
  await running.step();
  expect((await settled()).traces).toMatchObject([{ calls: 3, tags: { calls: "unrecorded" } }]);
});

test("a worker thread that hangs is not waited for", async () => {
  const context = await newWorkspace();
  const { post, sent, id } = await openGateway({ ...context, threads: { run: never } });
  PATIENCE.threadMs = 100;
  const messages = [{ role: "user", content: fileText(0).repeat(100) }];
  expect([(await post({ messages }, EDITED)).status, sent[0].body.messages]).toEqual([200, messages]);
  await counted(context, id, 1);
});

test("a summarising model that never answers keeps the agent waiting once", async () => {
  const respond = (request) => (isForWriter(request) ? never() : toolTurn(request));
  const spec = "summary:trigger=400,cap=50,keep=1";
  const { agent, sent, settled } = await openGateway(await newWorkspace(), { respond, spec });
  const running = await agent(EDITED).step(3);
  Object.assign(PATIENCE, { strategyMs: 200, restAfterMs: 0 });
  await running.step();
  Object.assign(PATIENCE, ENDLESS);
  await running.step(2);
  expect(sent.at(-1).body.messages).toEqual(running.messages.slice(0, -2));
  const { traces } = await settled();
  expect(traces).toMatchObject([{ calls: 6, tags: { flag: "sent-original", writer: "unavailable" } }]);
});

test("a resumed history that needs more texts than there is time for does not rest the summarising model", async () => {
  let [written, firstAt] = [0, 0];
  function respond(request) {
    if (!isForWriter(request)) return toolTurn(request);
    if (++written === 1) firstAt = Date.now();
    if (written === 2) return { status: 503, headers: { "retry-after": "3600" }, body: "Busy" };
    return toolTurn(request, { says: "{}" });
  }
  const { agent, post } = await openGateway(await newWorkspace(), { respond, spec: "state" });
  const { messages } = await agent({ below: "/arms/plain" }).step(3);
  // Only a wait that takes in the first text is long enough for a rest.
  const patience = vi.spyOn(PATIENCE, "restAfterMs", "get").mockImplementation(() => Date.now() - firstAt);
  await post({ messages }, EDITED).finally(() => patience.mockRestore());
  expect(written).toBe(2);
  await agent(EDITED, "Another person's task.").step(2);
  expect(written).toBe(3);
});
