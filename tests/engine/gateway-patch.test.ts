import { expect, test } from "vitest";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { PATCH_INSTRUCTION_TOKENS, patchInstruction } from "@/lib/engine/strategies/writing/own-patch";
import { ownState } from "@/lib/engine/strategies/writing/state";
import { STATE_SCHEMAS } from "@/lib/engine/strategies/writing/state-schema";
import { writeText } from "@/lib/engine/strategies/writing/write";
import { textTokens } from "@/lib/engine/trace/tokens";
import { applyStrategy } from "@/lib/gateway/apply";
import { chat } from "@/lib/gateway/dialects/chat";
import { readHistory } from "@/lib/gateway/history";
import { askingForPatch } from "@/lib/gateway/patch";
import { render } from "@/lib/gateway/render";

const schema = STATE_SCHEMAS["coding-agent"].fields;
const PATCH = '<state_patch>{"plan":["go on"]}</state_patch>';
const tools = [{ type: "function", function: { name: "read" } }];
const task = { role: "user", content: "Read." };
const step = (content: string | null, input = "{}", output = "Text.") => [
  { role: "assistant", content, tool_calls: [{ id: "1", function: { name: "read", arguments: input } }] },
  { role: "tool", tool_call_id: "1", content: output },
];

/** What goes out, with no writer to fall back on. */
async function sent(spec: string, body) {
  const [strategy, history] = [parseSpec(spec), readHistory(chat, body, "small")];
  const write = async (request) =>
    (await writeText(request, { ask: async () => null, scale: 1, schema, task: "" }))?.written ?? {
      rejected: "empty",
      detail: "",
    };
  const applied = await applyStrategy(strategy, history, { tokensOf: () => 1, idleSecondsAt: () => null, write });
  const { messages } = render(history, askingForPatch(history, applied, strategy, schema), strategy.traits).body;
  return { messages, text: messages.map(({ content }) => content).join("\n") };
}

test.each([
  ["a step", { tools, messages: [task] }, true],
  ["a step without tool calling", { messages: [{ role: "system", content: "Use\n```bash\nls\n```" }, task] }, true],
  ["a side call", { messages: [task] }, false],
  [
    "a compaction",
    { tools, messages: [task, ...step(PATCH), { role: "user", content: "Do NOT call any tools. Summarise." }] },
    false,
  ],
])("whether %s is asked for a patch", async (_, body, isAsked) => {
  expect((await sent("state", body)).text.includes("<state_patch>")).toBe(isAsked);
});

test("a patch beside a fenced command is applied, and the command goes out without it", async () => {
  const reply = { role: "assistant", content: `Look.\n${PATCH}\n\`\`\`bash\nls\n\`\`\`` };
  const { messages } = await sent("stateful", { messages: [task, reply, { role: "user", content: "a.txt" }] });
  expect(messages[1].content).toBe("Look.\n```bash\nls\n```");
  expect(messages[3].content).toContain('"plan":["go on"]');
});

test.each([
  [120, true],
  [130, false],
])("an agent's own state of %d tokens under a cap of 100 is taken: %s", (tokens, isTaken) => {
  const note = "x ".repeat(tokens - 20).trim();
  const reply = { kind: "text", text: `<state_patch>{"plan":["${note}"]}</state_patch>` };
  const request = { task: "state", sources: [reply], budgetTokens: 100, patchTokens: 150 };
  expect(ownState(request, schema, 1) !== null).toBe(isTaken);
});

test("a patch that a tool's arguments or result quote is neither applied nor taken out", async () => {
  const quoting = step(null, JSON.stringify({ text: PATCH }), PATCH);
  const { messages } = await sent("stateful", { tools, messages: [task, ...quoting] });
  expect(messages.filter(({ role }) => role !== "user")).toEqual(quoting);
  expect(messages.find(({ content }) => content?.startsWith("Current state")).content).toContain('"plan":[]');
});

test("a replay prices the instruction at its size", () => {
  expect(Math.abs(textTokens(patchInstruction(schema, 2000)) - PATCH_INSTRUCTION_TOKENS)).toBeLessThan(10);
});
