import { anthropic } from "@ai-sdk/anthropic";
import { generateText, wrapLanguageModel } from "ai";
import { type ConversationOptions, inspect, plan, readTraces, replay, strategyMiddleware } from "turnweigh";

const middleware = strategyMiddleware({
  strategy: "summary",
  writer: anthropic("claude-haiku-4-5"),
  store: new Map<string, string>(),
  onTrace: (trace) => trace.threads[0]?.calls[0]?.usage?.output satisfies number | undefined,
  onError: ({ kind }) => kind === "edit-refused",
});
const turnweigh: ConversationOptions = { conversation: "one", tags: { arm: "b" } };
const model = wrapLanguageModel({ model: anthropic("claude-sonnet-4-6"), middleware });
await generateText({ model, prompt: "Go.", providerOptions: { turnweigh } });

const { traces } = await readTraces("logs");
// Each of these would pass if its type had been lost.
// @ts-expect-error
(await inspect(traces)).totals.costUsd satisfies number;
// @ts-expect-error
(await replay(traces, { strategies: ["mask"] })).strategies[0]?.spec satisfies number | undefined;
// @ts-expect-error
(await plan(traces, { choice: "bold" })).verdict.headline satisfies number;
// @ts-expect-error
middleware.end("one", { outcome: "solved" });
