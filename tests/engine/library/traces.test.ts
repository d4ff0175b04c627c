import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { generateText, wrapLanguageModel } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { expect, onTestFinished, test, vi } from "vitest";
import { exportTrace, inspect, plan, readTraces, replay } from "@/lib/library";
import { claudeLog } from "../../logs";
import { listening, tools } from "./loop";
import { failure, history, mocked, mockModel } from "./mock";

const named = (conversation: string) => ({ turnweigh: { conversation, taskId: "task-1", tags: { arm: "b" } } });

/** Answers with these statuses in turn, each once `gate` allows. */
async function receiver(statuses: number[], gate?: Promise<unknown>) {
  const received: { key?: string; body: string }[] = [];
  const server = createServer(async (request, response) => {
    received.push({ key: request.headers.authorization, body: await text(request) });
    await gate;
    response.writeHead(statuses.shift() ?? 200, { location: "/elsewhere" }).end('{"files":[{"status":"imported"}]}');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { received, server: { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, apiKey: "key" } };
}

test("a trace leaves with its labels and outcome and without its secrets, while the agent goes on", async () => {
  const release = new AbortController();
  const { received, server } = await receiver([], once(release.signal, "abort"));
  const { model, middleware, traces, lastSent } = mocked({ strategy: "mask", server, tags: { experiment: "e" } });
  const secret = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  await generateText({ model, prompt: `Log in with ${secret}.`, providerOptions: named("one") });
  expect(JSON.stringify(lastSent())).toContain(secret);
  middleware.end("one", { outcome: true });
  await expect.poll(() => received).toHaveLength(1);
  await generateText({ model, prompt: "The server has yet to answer." });
  release.abort();

  expect(await middleware.flush()).toEqual({ unsent: 0 });
  expect(received).toEqual(traces.map((trace) => ({ key: "Bearer key", body: exportTrace(trace) })));
  expect(traces).toMatchObject([
    { taskId: "task-1", outcome: 1, tags: { strategy: "mask", experiment: "e", arm: "b" } },
    { outcome: null },
  ]);
  expect(received[0]?.body).toContain("Log in with");
  expect(received[0]?.body).not.toContain(secret.slice(0, 12));
});

test.each([
  ["waits out an outage", [503, 503], [1, 0], 3],
  ["is lost to a wrong key", [401], [1, 0], 1],
  ["follows no redirect", [307], [1, 0], 1],
])("a trace %s, and flush says so", async (_, statuses, unsent, requests) => {
  const { received, server } = await receiver([...statuses]);
  const { model, middleware, errors } = mocked({ strategy: "mask", server });
  await generateText({ model, prompt: "Go." });
  expect([(await middleware.flush()).unsent, (await middleware.flush()).unsent]).toEqual(unsent);
  expect(received).toHaveLength(requests);
  expect(errors[0]).toMatchObject({ kind: "trace-failed", message: expect.stringContaining(`status ${statuses[0]}`) });
});

test("listeners that throw do not reach the agent, and the failure becomes a warning", async () => {
  const warning = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warning.mockRestore());
  const broken = () => Promise.reject(new Error("The disk is full."));
  const { model, middleware } = mocked({ strategy: "mask", onTrace: broken, onError: broken });
  await generateText({ model, prompt: "Go." });
  await middleware.flush();
  await expect.poll(() => warning.mock.calls[0]?.[0]).toContain("The disk is full.");
});

test("past its memory, the conversation that waited longest is handed out and forgotten", async () => {
  // Each holds about 45,000 characters.
  const { model, middleware, traces, errors } = mocked({ strategy: "as-recorded", memoryMegabytes: 0.25 });
  for (const name of ["a", "b", "a", "c", "d"])
    await generateText({ model, tools, messages: history(12, name), providerOptions: named(name) });
  expect(traces.map(({ sessionId }) => sessionId)).toEqual(["b"]);
  middleware.end("b", { outcome: 0 });
  expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining("No conversation is named b")]);
});

test("a stream arrives part by part, and one that the app leaves is cancelled and has no made-up usage", async () => {
  const cancel = vi.fn();
  const parts = [
    { type: "text-start", id: "0" },
    { type: "text-delta", id: "0", delta: "Half" },
  ] as const;
  const stream = new ReadableStream({ start: (controller) => parts.forEach(controller.enqueue, controller), cancel });
  const { middleware, traces } = listening({ strategy: "mask" });
  const model = wrapLanguageModel({ model: new MockLanguageModelV3({ doStream: { stream } }), middleware });
  const reader = (
    await model.doStream({ prompt: [{ role: "user", content: [{ type: "text", text: "Go." }] }] })
  ).stream.getReader();
  expect([(await reader.read()).value, (await reader.read()).value]).toEqual(parts);
  await reader.cancel();
  await middleware.flush();
  expect(cancel).toHaveBeenCalledOnce();
  expect(traces[0]?.threads).toMatchObject([{ blocks: [{ text: "Go." }, { text: "Half" }], calls: [{ usage: null }] }]);
});

test("bytes and traces read from them give the same figures, at the caller's prices", async () => {
  const { model, middleware, traces } = mocked({ strategy: "mask" });
  await generateText({ model, prompt: "Go." });
  await middleware.flush();
  const { totals } = await inspect(traces, { prices: { "qwen3-coder": { input: 10, cacheRead: 1, output: 100 } } });
  expect(totals.costUsd).toBeCloseTo((600 * 10 + 400 * 1 + 50 * 100) / 1e6, 12);

  const file = { name: "log.jsonl", bytes: new TextEncoder().encode(claudeLog({ calls: 60 })) };
  const replayed = await replay(file, { strategies: ["window:steps=5"] });
  expect(replayed.strategies.map(({ peakPrompt }) => peakPrompt)).toEqual([60_000, 6_000]);
  expect(await replay((await readTraces(file)).traces, { strategies: ["window:steps=5"] })).toEqual(replayed);
});

test("bad input is refused with its cause", async () => {
  const warnings: string[] = [];
  const reading = inspect("/no/such/log.jsonl", { onWarning: (warning) => warnings.push(warning) });
  await expect(reading).rejects.toMatchObject({ cause: "/no/such/log.jsonl: No such file or folder." });
  expect(warnings).toHaveLength(1);
  await expect(inspect(Buffer.from("{}") as never)).rejects.toThrow("Give a path");
  await expect(replay([], { strategy: "mask" } as never)).rejects.toThrow(/strategies.*"strategy"/);
  await expect(plan([], { minRetention: 95 })).rejects.toThrow("minRetention");
});

test.each([
  [400, "The prompt is too long.", "unanswered"],
  [400, "Your credit balance is too low.", "provider-failed"],
  [429, "Slow down.", "provider-failed"],
])("a conversation that ends at %i, %s, is tagged %s", async (status, body, ended) => {
  const inner = mockModel(({ prompt }) => {
    if (prompt.length > 1) throw failure(status, body);
    return "Done.";
  });
  const { model, middleware, traces } = mocked({ strategy: "as-recorded" }, inner);
  const ask = (steps: number) =>
    generateText({ model, tools, messages: history(steps), maxRetries: 0, providerOptions: named("one") });
  await ask(0);
  await expect(ask(1)).rejects.toThrow(`Status ${status}`);
  await middleware.flush();
  expect(traces.map(({ tags }) => tags.ended)).toEqual([ended]);
});
