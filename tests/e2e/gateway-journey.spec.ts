import Anthropic from "@anthropic-ai/sdk";
import { chainedLog } from "../logs";
import { startProvider } from "../rig/provider/server";
import { test } from "./fixtures";
import { envOf, walkJourney } from "./journey";

const STEPS = 14;
const TOOLS = [{ name: "read", input_schema: { type: "object" as const } }];

test("a plan's item becomes a test, goes to everyone and back, and shows both savings", async ({ signedIn: page }) => {
  const provider = await startProvider({
    reply({ blocks }) {
      const isDone = blocks.some(({ text }) => text.startsWith(`File ${STEPS}.`));
      return { purpose: "main", ...(isDone ? { text: "Done." } : { calls: [{ name: "read", input: {} }] }) };
    },
  });
  let tasks = 0;
  await walkJourney(page, {
    logs: { "session.jsonl": chainedLog("Fix the parser") },
    provider,
    firstResult: "The first of them",
    async converse(lines) {
      const { ANTHROPIC_BASE_URL: baseURL, ANTHROPIC_AUTH_TOKEN: authToken } = envOf(lines);
      const client = new Anthropic({ baseURL, authToken, apiKey: null, maxRetries: 0 });
      const messages: Anthropic.MessageParam[] = [{ role: "user", content: `Read the files of task ${++tasks}.` }];
      for (let step = 1; ; step++) {
        const request = { model: "claude-sonnet-4-6", max_tokens: 100, tools: TOOLS, messages };
        const { content } = await client.messages.create(request);
        const call = content.find((block) => block.type === "tool_use");
        if (!call) return;
        const text = `File ${step}. ${"Some words of it. ".repeat(40)}${step === 1 ? "The first of them." : ""}`;
        const result = { type: "tool_result" as const, tool_use_id: call.id, content: text };
        messages.push({ role: "assistant", content }, { role: "user", content: [result] });
      }
    },
  }).finally(provider.close);
});
