import { describe, expect, test } from "vitest";
import { writtenTexts } from "@/db/schema/written";
import { priceBook } from "@/lib/engine/billing/price-book";
import { recallsIn } from "@/lib/engine/strategies/recall/count";
import { updateExperiment } from "@/lib/server/services/experiments/update";
import { type Said, saying } from "../providers/scripted";
import { CALL_USD, EDITED, fileText, openGateway } from "./gateway";
import { setUpWorkspaces } from "./harness";
import { SDK_AGENTS } from "./sdk-agents";

const newWorkspace = setUpWorkspaces();
const RECALL = "turnweigh_recall";
const READ = ["read", { path: "a.txt" }];
const SECRET = "ghp_u7Yt3Qw9Zx1Lk5Jh8Gf2Ds6Ap0Mn4Bv7Cx9Ze";
const FIRST = `${fileText(1)} The token is ${SECRET}`;

const recallIn = ({ raw }) => [RECALL, { id: /Recall id: (\w+)/.exec(raw)?.[1] }];
const listOf = ({ body }) => body.messages ?? body.input ?? body.contents;
const offers = ({ body }) => JSON.stringify(body.tools).includes(RECALL);

/** An agent that has read two files, and a model that goes on by the script. */
async function afterTwoReads(
  api: string,
  streams: boolean,
  script: ((request) => Said | Promise<Said>)[],
  spec = "mask:keep=1,every=2",
) {
  const respond = async (request, index) => {
    const said = index < 2 ? { calls: [READ] } : await (script[index - 2] ?? script.at(-1))(request);
    return said.status ? said : saying(request, said);
  };
  const context = await newWorkspace();
  const gateway = await openGateway(context, { spec, respond, ...(api === "Gemini" && { provider: "google" }) });
  const agent = SDK_AGENTS[api](`${gateway.url}/arms/edited/v1`, gateway.key, streams);
  for (const text of [FIRST, fileText(2)]) agent.answer((await agent.ask()).calls, text);
  return { ...gateway, context, agent };
}

const WAYS = Object.keys(SDK_AGENTS).flatMap((api) => [true, false].map((streams) => [api, streams]));

describe.each(WAYS)("through the client for %s, streaming: %s", (api, streams) => {
  test("a recall is answered unseen, stays in its place in later requests, and is billed", async () => {
    const { promise: pause, resolve: release } = gate();
    const { agent, sent, settled, context } = await afterTwoReads(
      api,
      streams,
      [
        (request) => ({ thinks: "Gone.", says: "Let me look.", calls: [recallIn(request)], pause, billed: [1000, 0] }),
        () => ({ thinks: "There.", says: "Found it.", calls: [READ], billed: [0, 7000] }),
        () => ({ says: "Done." }),
      ],
      "truncate:tokens=60",
    );
    // The provider goes on only once the agent has had some text.
    const { reply, calls, texts, prompt, acts } = await agent.ask(release);
    expect({ calls: calls.length, texts, prompt, acts }).toEqual({
      calls: 1,
      texts: ["Let me look.", "Found it."],
      prompt: 7000,
      acts: true,
    });
    expect(JSON.stringify(reply)).not.toContain(RECALL);
    expect(sent[2].raw).not.toContain(FIRST);
    expect(JSON.stringify(listOf(sent[3]).at(-1))).toContain(FIRST);
    expect(sent.every(offers)).toBe(true);

    agent.answer(calls, "Short.");
    await agent.ask();
    // This client keeps no reasoning in Chat Completions.
    const [asked, later] = [sent[3], sent[4]].map((request) =>
      listOf(request).map(({ reasoning_content: _, ...kept }) => kept),
    );
    expect(later.slice(0, asked.length)).toEqual(asked);

    const { traces } = await settled();
    expect(traces).toHaveLength(1);
    expect(traces[0].trace.threads.map(({ calls }) => calls.length)).toEqual([5]);
    expect(traces[0].costUsd).toBeCloseTo(3 * CALL_USD + 0.0012 + 0.0009, 9);
    expect(recallsIn(traces[0].trace, priceBook())).toMatchObject({ recalls: 1, extraCalls: 1 });
    expect(JSON.stringify([traces, await context.db.select().from(writtenTexts)])).not.toContain(SECRET);
  });

  test("a recall beside the agent's own call takes no extra call, and is answered with its result", async () => {
    const script = [(request) => ({ calls: [recallIn(request), READ] }), () => ({ says: "Done." })];
    const { agent, sent } = await afterTwoReads(api, streams, script, "truncate:tokens=60");
    const { reply, calls, acts } = await agent.ask();
    expect({ calls: calls.length, acts, requests: sent.length }).toEqual({ calls: 1, acts: true, requests: 3 });
    expect(JSON.stringify(reply)).not.toContain(RECALL);
    agent.answer(calls, "Short.");
    await agent.ask();
    const added = JSON.stringify(listOf(sent[3]).slice(listOf(sent[2]).length));
    expect(added).toMatch(new RegExp(`"${RECALL}".*"read".*${FIRST}.*Short\\.`));
  });
});

function gate() {
  let resolve: () => void;
  const promise = new Promise((done) => {
    resolve = done;
  });
  return { promise, resolve };
}

describe.each(["Messages", "Chat", "Responses"])("a stream of %s", (api) => {
  test("ends though the model never stops recalling, and the last call lacks the tool", async () => {
    const { agent, sent } = await afterTwoReads(api, true, [
      (request) => ({ says: "Again.", calls: [recallIn(request)] }),
    ]);
    const { calls, acts } = await agent.ask();
    expect({ calls, acts }).toEqual({ calls: [], acts: false });
    expect(sent.slice(2).map(offers)).toEqual([true, true, true, true, true, true, false]);
  });

  test("fails with the provider's words if the second call is refused, and a retry joins the conversation", async () => {
    const refusal = { status: 429, body: { error: { type: "rate_limit_error", message: "Slow down." } } };
    const script = [(request) => ({ calls: [recallIn(request)] }), () => refusal, () => ({ says: "Done." })];
    const { agent, settled } = await afterTwoReads(api, true, script);
    await expect(agent.ask()).rejects.toThrow("Slow down.");
    expect((await agent.ask()).texts).toEqual(["Done."]);
    expect((await settled()).traces).toMatchObject([{ calls: 4 }]);
  });
});

test("a recalled result is masked once it is old, and can be recalled again", async () => {
  const [recalls, reads] = [(request) => ({ calls: [recallIn(request)] }), () => ({ calls: [READ] })];
  const { agent, sent } = await afterTwoReads("Messages", false, [recalls, reads, recalls, reads], "mask:keep=1");
  agent.answer((await agent.ask()).calls, fileText(3));
  await agent.ask();
  expect(sent.slice(2).map(({ raw }) => raw.split(FIRST).length - 1)).toEqual([0, 1, 0, 1]);
  expect(sent[4].raw.split(recallIn(sent[2])[1].id)).toHaveLength(4);
});

test("the call that answers a recall is held under the cap", async () => {
  async function asking(request) {
    await updateExperiment(context, { id, maxUsd: 3 * CALL_USD });
    return { calls: [recallIn(request)] };
  }
  const { agent, sent, context, id } = await afterTwoReads("Chat", false, [asking]);
  await expect(agent.ask()).rejects.toMatchObject({ status: 402 });
  expect(sent).toHaveLength(3);
});

test("the tool is not offered without tools, with one forced, or where the variant turns it off", async () => {
  const tools = [{ type: "function", function: { name: "read" } }];
  const loop = [1, 2].flatMap((step) => [
    {
      role: "assistant",
      tool_calls: [{ id: `c${step}`, type: "function", function: { name: "read", arguments: "{}" } }],
    },
    { role: "tool", tool_call_id: `c${step}`, content: fileText(step) },
  ]);
  const messages = [{ role: "user", content: "Read." }, ...loop];
  const on = await openGateway(await newWorkspace(), { spec: "mask:keep=1,recall=true" });
  for (const more of [{}, { tools, tool_choice: tools[0] }, { tools, n: 2 }])
    await on.post({ messages, ...more }, EDITED);
  const off = await openGateway(await newWorkspace(), { spec: "mask:keep=1,recall=false" });
  await off.post({ messages, tools }, EDITED);
  const sent = [...on.sent, ...off.sent];
  expect(sent.map(({ body }) => body.messages[2].content)).toEqual(Array(4).fill("[Old tool result removed]"));
  expect(JSON.stringify(sent)).not.toContain(RECALL);
  await Promise.all([on.settled(), off.settled()]);
});
