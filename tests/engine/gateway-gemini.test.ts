import { expect, test } from "vitest";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { applyStrategy } from "@/lib/gateway/apply";
import { gemini } from "@/lib/gateway/dialects/gemini";
import { readHistory } from "@/lib/gateway/history";
import { render } from "@/lib/gateway/render";
import { readReply } from "@/lib/gateway/reply";
import { isSideCall } from "@/lib/gateway/side";
import { gemini as provider } from "../rig/provider/gemini";

const MODEL = "gemini-3.8-flash";
const LONG = 'A "line" of it.\n'.repeat(80);
const MASKED = expect.stringMatching(/^(?!.*of it).{1,200}$/s);
const IMAGE = { inlineData: { mimeType: "image/png", data: "AAAA" } };
const signed = { thoughtSignature: "skip_thought_signature_validator" };
const task = { role: "user", parts: [{ text: "Read." }] };
const result = (name: string, more = {}) => ({ functionResponse: { name, response: { output: LONG }, ...more } });
const step = (calls: string[], results = calls.map((name) => result(name))) => [
  { role: "model", parts: calls.map((name, at) => ({ functionCall: { name, args: { at } }, ...(!at && signed) })) },
  { role: "user", parts: results },
];

async function edit(spec: string, contents) {
  const [strategy, history] = [parseSpec(spec), readHistory(gemini, { contents }, MODEL)];
  const applied = await applyStrategy(strategy, history, {
    tokensOf: ({ draft }) => Math.ceil(draft.text.length / 4) || 1000,
    idleSecondsAt: () => null,
    write: async () => ({ text: "{}", tokens: 1 }),
  });
  return render(history, applied, strategy.traits).body;
}

test("calls without ids find their results by tool and turn", () => {
  const results = [result("list"), result("read", { id: "made up" }), result("read")];
  const contents = [task, ...step(["read"]), ...step(["read", "read", "list"], results)];
  const { pieces } = readHistory(gemini, { contents }, MODEL);
  expect(pieces.flatMap(({ answers }) => answers ?? [])).toEqual([1, 5, 3, 4]);
});

test.each([
  "window:steps=1",
  "mask:keep=2",
  "truncate:tokens=20",
  "summary:trigger=500,cap=10,keep=1",
  "memory:keep=1",
  "state:keep=1",
  "stateful",
  "stateful:position=before",
])("%s leaves parallel calls as Google accepts them", async (spec) => {
  const answer = [{ role: "model", parts: [{ text: "Done.", ...signed }] }, task];
  const body = await edit(spec, [task, ...step(["a", "b"]), ...answer, ...step(["a"]), ...step(["a", "a", "b"])]);
  const url = new URL(`http://localhost/models/${MODEL}:generateContent`);
  expect(provider.read({ method: "POST", headers: {}, url, body }).blocks[0].text).toBe("Read.");
});

test("a masked result keeps its name, id and spelling, and loses its images", async () => {
  const file = { inlineData: { mimeType: "application/pdf", data: "AAAA" } };
  const failed = { function_response: { name: "b", response: { error: LONG } } };
  const rows = result("c", { response: { rows: [LONG], total: 1 } });
  const old = step(["a", "b", "c"], [result("a", { id: "1", parts: [IMAGE, file] }), failed, rows, IMAGE]);
  const { contents } = await edit("mask:keep=1", [task, ...old, ...step(["a"])]);
  const parts = [
    { functionResponse: { name: "a", id: "1", response: { output: MASKED }, parts: [file] } },
    { function_response: { name: "b", response: { error: MASKED } } },
    { functionResponse: { name: "c", response: { output: MASKED } } },
    { text: MASKED },
  ];
  expect(contents).toEqual([task, old[0], { role: "user", parts }, ...step(["a"])]);
});

test("a streamed reply that ends in a bare signature is read as the client sends it back", () => {
  const parts = [{ text: "Do" }, { text: "ne." }, { text: "", ...signed }];
  const chunks = parts.map((part) => `data: ${JSON.stringify({ candidates: [{ content: { parts: [part] } }] })}\n\n`);
  const history = readHistory(gemini, { contents: [task] }, MODEL);
  const { blocks, isWhole } = readReply(history, chunks.join(""), true);
  expect(blocks.map(({ kind, text }) => `${kind} ${text}`)).toEqual(["text Done.", "reasoning "]);
  // No chunk gave a reason for finishing.
  expect(isWhole).toBe(false);
});

test.each([
  [
    "its check for loops",
    { generationConfig: { responseJsonSchema: { properties: { unproductive_state_analysis: {} } } } },
    true,
  ],
  [
    "its web search",
    { systemInstruction: { parts: [{ text: "You are Gemini CLI." }] }, tools: [{ googleSearch: {} }] },
    true,
  ],
  [
    "its step",
    { systemInstruction: { parts: [{ text: "You are Gemini CLI." }] }, tools: [{ functionDeclarations: [] }] },
    false,
  ],
  ["another agent's JSON", { generationConfig: { responseJsonSchema: { properties: { action: {} } } } }, false],
])("Gemini CLI's side calls are told from steps: %s", (_, setup, isSide) => {
  const contents = [task, ...step(["a"])];
  const [history, plain] = [{ ...setup, contents }, { contents }].map((body) => readHistory(gemini, body, MODEL));
  expect([isSideCall(history), history.pieces.at(-1).head !== plain.pieces.at(-1).head]).toEqual([isSide, isSide]);
});
