import { generateText, type ModelMessage, stepCountIs } from "ai";
import { expect, test } from "vitest";
import { STRATEGIES } from "@/lib/engine/strategies/registry";
import { strategyMiddleware } from "@/lib/library";
import { tools } from "./loop";
import { failure, history, mocked, mockModel, THOUGHT } from "./mock";

const PARAPHRASE = THOUGHT.replaceAll("wise", "good");
const count = (text: string, part: string) => text.split(part).length - 1;

/** After four steps: the whole results and the whole thoughts that are sent, and what stands in for the rest. */
const CASES: Record<string, [spec: string, results: number, thoughts: number, writes?: string]> = {
  "as-recorded": ["as-recorded", 4, 4],
  "full-history": ["full-history", 4, 4],
  window: ["window:steps=2", 2, 2],
  mask: ["mask:keep=1,every=1", 1, 4],
  truncate: ["truncate:tokens=100", 0, 4],
  summary: ["summary:steps=4,keep=1", 1, 1, "A digest."],
  memory: ["memory:keep=3", 3, 3, "A digest."],
  state: ["state", 1, 0, '{"plan":["A digest."]}'],
  stateful: ["stateful", 4, 4, '{"plan":["A digest."]}'],
  "rewrite-reasoning": ["rewrite-reasoning", 4, 0, "Next: read."],
  "paraphrase-reasoning": ["paraphrase-reasoning", 4, 0, PARAPHRASE],
  "trim-reasoning": ["trim-reasoning:tokens=20", 4, 0],
  "drop-reasoning": ["drop-reasoning", 4, 0],
};
const REFUSED = { llmlingua: /never does/, service: /Only a replay/, unlist: /Only a replay/ };

test("every strategy has a case", () => {
  expect([...Object.keys(CASES), ...Object.keys(REFUSED), "cache"].sort()).toEqual(
    STRATEGIES.map(({ name }) => name).sort(),
  );
});

test.each(Object.values(CASES))(
  "%s sends %i results and %i thoughts whole",
  async (strategy, results, thoughts, writes) => {
    const writer = mockModel(() => writes ?? "");
    const { model, lastSent, errors, inner } = mocked({ strategy, writer });
    const ask = () =>
      generateText({ model, tools, messages: history(4), providerOptions: { turnweigh: { conversation: "one" } } });
    await ask();
    const [sent, paid] = [JSON.stringify(lastSent().prompt), writer.doGenerateCalls.length];
    expect(errors).toEqual([]);
    expect([count(sent, "holds value 420 "), count(sent, THOUGHT)]).toEqual([results, thoughts]);
    expect(paid > 0).toBe(writes !== undefined);
    expect(sent).toContain(writes?.match(/[\w :.]{9,}/)?.[0] ?? "Read the files");

    await ask();
    expect([JSON.stringify(lastSent().prompt), writer.doGenerateCalls.length, inner.doGenerateCalls.length]).toEqual([
      sent,
      paid,
      2,
    ]);
  },
);

test.each([
  [{ strategy: "llmlingua" }, REFUSED.llmlingua],
  [{ strategy: "service:tier=flex" }, REFUSED.service],
  [{ strategy: "unlist:names=a" }, REFUSED.unlist],
  [{ strategy: "msak" }, /Unknown strategy "msak"/],
  [{ strategy: "mask:keep=-1" }, /Wrong options for mask/],
  [{ strategy: "mask", ontrace() {} }, /ontrace/],
  [{ strategy: "mask", writer: "openai/gpt-5.4" }, /writer: Give a provider's model/],
  [{ strategy: "mask", server: { url: "localhost:3000", apiKey: "key" } }, /server.url/],
  [{ strategy: "mask", server: { url: "http://localhost", apiKey: undefined } }, /server.apiKey/],
])("%j is refused at once", (options, message) => {
  expect(() => strategyMiddleware(options as { strategy: string })).toThrow(message);
});

test("with a store, a process that takes over a conversation pays for no summary again", async () => {
  const options = { strategy: "summary:steps=4,keep=1", writer: mockModel(() => "A digest."), store: new Map() };
  await generateText({ model: mocked(options).model, tools, messages: history(4) });
  const { model, lastSent } = mocked(options);
  await generateText({ model, tools, messages: history(5) });
  expect(JSON.stringify(lastSent().prompt)).toContain("A digest.");
  expect(options.writer.doGenerateCalls).toHaveLength(1);
});

test("signed reasoning, files and providerOptions stay whole around a masked result, and the app's messages unchanged", async () => {
  const own = (name: string) => ({ providerOptions: { acme: { name } } });
  const call = { toolCallId: "first", toolName: "read" };
  const value = [
    { type: "text" as const, text: "secret plans ".repeat(100) },
    { type: "image-data" as const, data: "AAAA", mediaType: "image/png" },
  ];
  const reply = [
    { type: "reasoning" as const, text: THOUGHT, providerOptions: { acme: { signature: "signed" } } },
    { type: "tool-call" as const, ...call, input: {}, ...own("call") },
  ];
  const file = { type: "file" as const, data: new Uint8Array([1, 2, 3]), mediaType: "application/pdf", ...own("file") };
  const messages: ModelMessage[] = [
    { role: "user", content: [file], ...own("user") },
    { role: "assistant", content: reply, ...own("reply") },
    {
      role: "tool",
      content: [{ type: "tool-result", ...call, output: { type: "content", value }, ...own("result") }],
      ...own("tool"),
    },
    ...history(1).slice(1),
  ];
  const before = structuredClone(messages);
  const { model, lastSent } = mocked({ strategy: "mask:keep=1,every=1+trim-reasoning:tokens=20" });
  await generateText({
    model,
    tools,
    messages,
    providerOptions: { acme: { name: "request" }, turnweigh: { taskId: "t" } },
  });

  const masked = [
    { type: "text", text: expect.stringMatching(/Recall id/) },
    { type: "text", text: expect.stringMatching(/removed/) },
  ];
  const result = { ...own("result"), output: { type: "content", value: masked } };
  expect(lastSent().prompt.slice(0, 3)).toMatchObject([before[0], before[1], { ...own("tool"), content: [result] }]);
  expect(lastSent().providerOptions).toEqual({ acme: { name: "request" } });
  expect(messages).toEqual(before);
});

test("the app's cache markers stay, and ours never make a fifth or come before a longer one", async () => {
  const hour = { providerOptions: { anthropic: { cacheControl: { type: "ephemeral", ttl: "1h" } } } };
  const { model, lastSent } = mocked(
    { strategy: "mask:keep=1,every=1,breakpoint=true" },
    mockModel(undefined, "claude-sonnet-4-6"),
  );
  const messages = history(4).map((message, at) => (at === 0 || at === 7 ? { ...message, ...hour } : message));
  await generateText({ model, tools, system: "Be brief.", messages });
  const marked = lastSent().prompt.flatMap(({ providerOptions }, at) =>
    providerOptions ? [[at, { providerOptions }]] : [],
  );
  expect(marked).toEqual([1, 7, 8, 9].map((at) => [at, hour]));

  await generateText({ model, system: "Be brief.", prompt: "A lone question." });
  expect(JSON.stringify(lastSent())).not.toContain("cacheControl");
});

test("a recall beside the app's own call is answered with it, even by a middleware that never saw it", async () => {
  const recalling = mockModel(({ prompt }) => [
    { type: "tool-call", toolCallId: "own", toolName: "read", input: '{"path":"a/9"}' },
    {
      type: "tool-call",
      toolCallId: "ours",
      toolName: "turnweigh_recall",
      input: `{"id":"${/Recall id: (\w+)/.exec(JSON.stringify(prompt))?.[1]}"}`,
    },
  ]);
  const options = { strategy: "mask:keep=2,every=1" };
  const { response } = await generateText({ model: mocked(options, recalling).model, tools, messages: history(3) });
  const { model, lastSent } = mocked(options);
  await generateText({ model, tools, messages: [...history(3), ...response.messages] });

  const result = (toolCallId: string, path: string) => ({
    toolCallId,
    output: { value: expect.stringContaining(`${path} holds value 420`) },
  });
  expect(lastSent().prompt.slice(-2)).toMatchObject([
    { role: "assistant", content: [{ toolCallId: "own" }, { toolCallId: "ours", providerExecuted: undefined }] },
    { role: "tool", content: [result("own", "a/9"), result("ours", "a/1")] },
  ]);
});

test("a model that only ever recalls loses the tool, and the loop ends", async () => {
  let calls = 0;
  const inner = mockModel(() => [
    { type: "tool-call", toolCallId: `r${calls++}`, toolName: "turnweigh_recall", input: "{" },
  ]);
  const { model } = mocked({ strategy: "mask" }, inner);
  await generateText({ model, tools, prompt: "Go.", stopWhen: stepCountIs(5) });
  expect(inner.doGenerateCalls.map(({ tools }) => tools?.length)).toEqual([2, 2, 2, 2, 2, 2, 1]);
});

const fails = (status: number) => () => {
  throw failure(status);
};

test.each([
  ["writer-unavailable", { strategy: "memory", writer: mockModel(fails(529)) }, mockModel()],
  [
    "edit-refused",
    { strategy: "mask:keep=1,every=1" },
    mockModel(({ prompt }) => (/Recall id/.test(JSON.stringify(prompt)) ? fails(400)() : "Done.")),
  ],
  ["strategy-failed", { strategy: "trim-reasoning" }, mockModel(undefined, "gpt-5.4")],
])("after %s the app's own request goes through, and the app and the trace are told", async (kind, options, inner) => {
  const { model, lastSent, errors, middleware, traces } = mocked(options, inner);
  const plain = mockModel();
  await generateText({ model: plain, tools, messages: history(4) });
  expect((await generateText({ model, tools, messages: history(4) })).text).toBe("Done.");
  await middleware.flush();
  expect(lastSent()).toEqual(plain.doGenerateCalls[0]);
  expect(errors.map((error) => error.kind)).toEqual([kind]);
  expect(traces.map(({ tags }) => tags.flag)).toEqual(["sent-original"]);
});

test.each([400, 429])("the provider's own %i reaches the app, and is not laid on the strategy", async (status) => {
  const { model, errors, inner } = mocked({ strategy: "mask:keep=1,every=1" }, mockModel(fails(status)));
  await expect(generateText({ model, tools, messages: history(3), maxRetries: 0 })).rejects.toThrow(`Status ${status}`);
  expect([errors, inner.doGenerateCalls.length]).toEqual([[], status === 400 ? 2 : 1]);
});
