import { setTimeout as sleep } from "node:timers/promises";
import { eq, sql } from "drizzle-orm";
import { drizzle as onEmbedded } from "drizzle-orm/pglite";
import { drizzle as onServer } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { expect, inject, onTestFinished, test, vi } from "vitest";
import { members } from "@/db/schema/auth";
import { conversationCalls as calls } from "@/db/schema/experiments";
import { apiKeys } from "@/db/schema/team";
import { hashToken } from "@/lib/server/auth/token";
import { getExperiment } from "@/lib/server/services/experiments/get";
import { tendGateway } from "@/lib/server/services/gateway/tend";
import { storedCap } from "@/lib/server/services/written/allowance";
import { toolTurn } from "../providers/tool-loop";
import { CALL_USD, EDITED, ENDLESS, fileText, openGateway } from "./gateway";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const isForWriter = ({ body }) => body.messages[0].role === "system";

/** On a server it has connections of its own. The embedded database has only one. */
async function connectAgain({ db }) {
  const serverUrl = inject("postgresUrl");
  if (!serverUrl) return onEmbedded({ client: db.$client, casing: "snake_case" });
  const [{ database }] = await db.execute(sql`select current_database() as database`);
  const client = postgres(Object.assign(new URL(serverUrl), { pathname: database }).href);
  onTestFinished(() => client.end());
  return onServer({ client, casing: "snake_case" });
}

/** Like another web process, it has its own copy of the gateway's modules, and so nothing that they remember. */
async function openProcess(context, id) {
  vi.resetModules();
  const { relayRequest } = await import("@/lib/server/services/gateway/relay");
  Object.assign((await import("@/lib/server/services/gateway/patience")).PATIENCE, ENDLESS);
  const own = { ...context, db: await connectAgain(context) };
  return (messages) =>
    relayRequest(own, {
      id,
      path: ["arms", "edited", "chat", "completions"],
      request: new Request("http://localhost", { method: "POST" }),
      readJson: async () => Buffer.from(JSON.stringify({ model: "small", max_tokens: 100, messages })),
    });
}

test("two processes serve a conversation in turns, with one summary and under one cap", async () => {
  const context = await newWorkspace();
  const respond = (request, index) => toolTurn(request, isForWriter(request) ? { says: `Summary ${index}.` } : {});
  const maxUsd = 0.0095;
  const spec = "summary:trigger=400,cap=50,keep=1";
  const { id, sent, settled } = await openGateway(context, { respond, spec, maxUsd });
  const processes = [await openProcess(context, id), await openProcess(context, id)];

  const messages = [{ role: "user", content: "Read the files." }];
  for (let step = 0; step < 6; step++) {
    const { message } = (await (await processes[step % 2](messages)).json()).choices[0];
    messages.push(message, {
      role: "tool",
      tool_call_id: message.tool_calls[0].id,
      content: step < 3 ? fileText(step) : "Done.",
    });
  }
  expect(sent.filter(isForWriter)).toHaveLength(1);
  const note = { role: "user", content: "Summary of earlier steps:\nSummary 3." };
  expect(sent.slice(4).map(({ body }) => body.messages.slice(0, 2))).toEqual(Array(3).fill([messages[0], note]));

  // Each has paid for about half of the cap, and together they have left no room.
  for (const post of processes) await expect(post(messages)).rejects.toMatchObject({ code: "over-cap" });
  const { traces, experiment } = await settled();
  expect(traces.map(({ trace }) => trace.threads.map(({ calls }) => calls.length))).toEqual([[6, 1]]);
  expect(experiment.spending.spentUsd).toBeCloseTo(7 * CALL_USD, 9);
});

test("a request waits for the reply that another process is still storing", async () => {
  const context = await newWorkspace();
  const { id, agent, settled } = await openGateway(context);
  // Another run of the task opens alike, and would be taken for this one by its opening alone.
  await agent(EDITED).step();
  const { messages } = await agent(EDITED).step();
  await settled();
  const [, own] = await context.db.select().from(calls).where(eq(calls.experimentId, id)).orderBy(calls.createdAt);
  const store = (set) => context.db.update(calls).set(set).where(eq(calls.conversationId, own.conversationId));
  const post = await openProcess(context, id);
  await store({ status: "pending", replyKey: null });
  const [answering] = [post(messages), await sleep(50)];
  await store({ status: own.status, replyKey: own.replyKey });
  await answering;
  await settled();
  expect(await context.db.$count(calls, eq(calls.conversationId, own.conversationId))).toBe(2);
});

test("many conversations at once each keep their calls, and a shutdown waits for the last", async () => {
  const context = await newWorkspace();
  const { id, agent, settled } = await openGateway(context);
  await Promise.all(Array.from({ length: 8 }, (_, n) => agent(n % 2 ? EDITED : {}, `Task ${n}`).step(3 + (n % 3))));
  await tendGateway(context.db)();
  const { spending } = await getExperiment(context, { id });
  expect(spending).toMatchObject({ calls: 31, lostCalls: 0, spentUsd: expect.closeTo(31 * CALL_USD, 9) });
  const { traces } = await settled();
  expect(traces.map(({ title, calls }) => [title, calls]).sort()).toEqual(
    Array.from({ length: 8 }, (_, n) => [`Task ${n}`, 3 + (n % 3)]),
  );
});

test("a key that another process has revoked, or whose holder it has demoted, is refused at once", async () => {
  const context = await newWorkspace();
  const { agent, post, sent, url, key } = await openGateway(context);
  const { messages } = await agent().step(2);
  const isHolder = eq(members.userId, context.actor.userId);
  await context.db.update(members).set({ role: "viewer" }).where(isHolder);
  expect((await post({ messages })).status).toBe(403);
  await context.db.update(members).set({ role: "owner" }).where(isHolder);
  expect((await post({ messages })).status).toBe(200);
  await context.db.delete(apiKeys).where(eq(apiKeys.tokenHash, hashToken(key)));
  const answers = await Promise.all([post({ messages }), fetch(`${url}/v1/models`, { headers: { "x-api-key": key } })]);
  expect([...answers.map(({ status }) => status), sent.length]).toEqual([401, 401, 3]);
});

test("holds that race from two processes take just the room that there is", async () => {
  const context = await newWorkspace();
  const { id, request } = await openGateway(context, { maxUsd: 10 });
  const caps = [context, { ...context, db: await connectAgain(context) }].map((scope) =>
    storedCap(scope, id, { id: request.connectionId }),
  );
  const race = (usd, round) =>
    Promise.all(Array.from({ length: 16 }, (_, n) => caps[n % 2](`${round} ${n}`, { usd, tokens: 1 })));
  for (let round = 0; round < 5; round++) {
    const holds = (await race(3, round)).filter(Boolean);
    expect(holds).toHaveLength(3);
    for (const settle of holds) await settle("nothing");
  }
});
