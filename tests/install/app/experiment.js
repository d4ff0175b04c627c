import { mkdir, writeFile } from "node:fs/promises";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { stepCountIs, streamText, wrapLanguageModel } from "ai";
import { exportTrace, strategyMiddleware } from "turnweigh";
import { tools } from "./agent.js";

const at = (path) => ({ baseURL: `${process.env.PROVIDER_URL}/${path}`, apiKey: "dummy" });
const models = {
  anthropic: createAnthropic(at("v1"))("claude-sonnet-4-6"),
  openai: createOpenAI(at("v1"))("gpt-5.4"),
  google: createGoogleGenerativeAI(at("v1beta"))("gemini-3.5-flash"),
};
const server = { url: process.env.TURNWEIGH_URL, apiKey: process.env.TURNWEIGH_API_KEY };
const onTrace = (trace) => writeFile(`traces/${trace.name}.jsonl`, exportTrace(trace));

async function runArm(arm, strategy) {
  const middleware = strategyMiddleware({ strategy, server, onTrace, tags: { arm } });
  const runs = Object.entries(models).map(async ([taskId, model]) => {
    const { text } = streamText({
      model: wrapLanguageModel({ model, middleware }),
      tools,
      prompt: `Read 5 files of ${arm}_${taskId}.`,
      stopWhen: stepCountIs(10),
      providerOptions: { openai: { store: false }, turnweigh: { conversation: taskId, taskId } },
    });
    return [taskId, (await text) === "Done."];
  });
  const outcomes = await Promise.all(runs);
  // As when grading takes long: the server has each trace before its outcome.
  await middleware.flush();
  for (const [conversation, outcome] of outcomes) middleware.end(conversation, { outcome });
  return (await middleware.flush()).unsent;
}

await mkdir("traces");
console.log(`${await runArm("control", "as-recorded")} ${await runArm("variant", "summary:steps=3,keep=1")}`);
