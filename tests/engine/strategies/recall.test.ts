import { describe, expect, test } from "vitest";
import { listPricing, priceBook } from "@/lib/engine/billing/price-book";
import { prepareTrace, replayTrace } from "@/lib/engine/replay/replay-trace";
import { compact, freshMemory, receive, writeWith } from "@/lib/engine/strategies/compact";
import { answerRecalls } from "@/lib/engine/strategies/recall/answer";
import { recallsIn } from "@/lib/engine/strategies/recall/count";
import { RECALL_TOKENS, RECALL_TOOL, recallIdOf } from "@/lib/engine/strategies/recall/tool";
import { parseSpec, withRecall } from "@/lib/engine/strategies/spec";
import { blankTrace, ThreadBuilder } from "@/lib/engine/trace/builder";
import { Prompt } from "@/lib/engine/trace/prompt";
import { textTokens } from "@/lib/engine/trace/tokens";
import { plainUsage } from "@/lib/engine/trace/usage";
import { buildTrace, steps } from "../../traces";

const output = (name) => Array.from({ length: 300 }, (_, line) => `${name} line ${line}`).join("\n");
const idIn = (text) => /Recall id: (\w+)\]$/.exec(text)?.[1];

/** The results in the last prompt of a loop with one result a step. */
function shown(spec, results) {
  const [strategy, prompt, memory] = [parseSpec(spec), new Prompt(), freshMemory()];
  for (const [index, { text, tool = "read" }] of results.entries()) {
    const [id, step] = [2 * index, index + 1];
    receive(prompt, [
      { id, step, kind: "tool-call", tool, text: "{}", tokens: 1 },
      { id: id + 1, step, kind: "tool-result", tool, text, tokens: textTokens(text), answers: id },
    ]);
    writeWith(compact(strategy, memory, { step, prompt, windowTokens: null, idleSeconds: null }), () => null);
  }
  return prompt.blocks.filter(({ kind }) => kind === "tool-result").map(({ text }) => text);
}

describe("a result that was masked or cut", () => {
  const texts = ["a", "b", "c"].map(output);
  const results = texts.map((text) => ({ text }));

  test.each([
    "mask:keep=1",
    "truncate:tokens=100",
    "truncate:tokens=100+mask:keep=1",
    "truncate:tokens=400+truncate:tokens=90",
  ])("by %s comes back whole, by the id that it shows", (spec) => {
    const asked = shown(withRecall(spec), results).map((text) => ({ id: idIn(text) }));
    expect(answerRecalls(asked.slice(0, 2), texts)).toEqual(texts.slice(0, 2));
  });

  test("reads the same at every later step, and names no id without recall", () => {
    const spec = withRecall("truncate:chars=500");
    expect(shown(spec, results)[0]).toBe(shown(spec, results.slice(0, 1))[0]);
    expect(shown("mask:keep=1", results)[0]).toBe("[Old tool result removed]");
  });

  test("is not cut once it is recalled, but is masked when old", () => {
    const loop = [results[0], { ...results[0], tool: RECALL_TOOL.name }, results[1]];
    expect(shown(withRecall("truncate:tokens=100"), loop)[1]).toBe(texts[0]);
    const [first, recalled] = shown(withRecall("mask:keep=1"), loop);
    expect(recalled).toBe(first);
  });

  test("takes the tokens that a replay counts, as does the tool", () => {
    const many = Array.from({ length: 41 }, (_, index) => ({ text: output(index) }));
    const mean = (texts) => texts.reduce((all, text) => all + textTokens(text), 0) / texts.length;
    const notes = shown(withRecall("truncate:tokens=50"), many).map((text) => text.slice(text.lastIndexOf("\n")));
    expect(Math.round(mean(shown(withRecall("mask:keep=1"), many).slice(0, 40)))).toBe(RECALL_TOKENS.masked);
    expect(Math.round(mean(notes))).toBe(RECALL_TOKENS.cut);
    expect(textTokens(JSON.stringify(RECALL_TOOL))).toBe(RECALL_TOKENS.tool);
  });
});

describe("an answer", () => {
  test("comes in parts that join to the whole, none of which ends inside a character", () => {
    const text = `x${"😀".repeat(45_000)}`;
    const id = recallIdOf(text);
    const [first, ...rest] = answerRecalls([{ id }, { id, part: "2" }, { id, part: 3 }, { id, part: 4 }], [text]);
    const parts = [first, rest[0], rest[1]].map((answer) => answer.split("\n"));
    expect(parts.map(([heading]) => heading)).toEqual(["[Part 1 of 3]", "[Part 2 of 3]", "[Part 3 of 3]"]);
    expect(parts.map(([, piece]) => piece.toWellFormed()).join("")).toBe(text);
    expect(rest[2]).toBe("This result has parts 1 to 3.");
  });

  test("says what is wrong with an unknown id, with bad arguments and with a ninth recall", () => {
    const good = { id: recallIdOf("text"), part: null };
    const answers = answerRecalls([{ id: "nothing" }, "{", ...Array(7).fill(good)], ["text"]);
    expect(answers[0]).toMatch(/^No result/);
    expect(answers[1]).toMatch(/^Give the recall id/);
    expect(answers.slice(7)).toEqual(["text", "Not answered: recall at most 8 results at once."]);
  });
});

test.each([
  ["mask", true, "mask:recall=true"],
  ["swe-agent+window", true, "mask:keep=5,every=1,recall=true+window"],
  ["truncate:recall=false", true, "truncate:recall=false"],
  ["mask:recall=true,keep=2+truncate", false, "mask:recall=false,keep=2+truncate"],
])("%s, where the tool can be offered: %s", (spec, canOffer, expected) => {
  expect(withRecall(spec, canOffer)).toBe(expected);
});

test("a replay with recall bills the tool in each prompt, and the longer placeholders", () => {
  const prepared = prepareTrace(buildTrace(steps(4), { model: "gpt-5.4" }), priceBook());
  const inputOf = (spec) => replayTrace(prepared, parseSpec(spec), { scenario: {}, prices: priceBook() }).tally.input;
  // Four prompts, which hold 0, 0, 1 and 2 placeholders of 15 tokens in place of 8.
  expect(inputOf("mask:keep=1,recall=true") - inputOf("mask:keep=1")).toBe(4 * 105 + 3 * 7);
});

test("a trace's recalls cost the calls that did nothing else", () => {
  const builder = new ThreadBuilder();
  const { name } = RECALL_TOOL;
  for (const tools of [["read"], [name, name], [name, "read"], [name]]) {
    const facts = { id: null, model: "own", at: null, usage: plainUsage(1000, 100), loggedCostUsd: null };
    builder.call(
      facts,
      tools.map((tool) => ({ kind: "tool-call", tool, text: "{}" })),
    );
  }
  const trace = { ...blankTrace("t", "test"), threads: [builder.thread] };
  const own = { input: 2, output: 10, cacheRead: 0, cacheWrite: 0, cacheWriteLong: 0 };
  const counts = { recalls: 4, calls: 3, extraCalls: 2 };
  const prices = priceBook({ ...listPricing(), overrides: { own } });
  expect(recallsIn(trace, prices)).toEqual({ ...counts, extraUsd: expect.closeTo(0.006, 9) });
  expect(recallsIn(trace, priceBook())).toEqual({ ...counts, extraUsd: null });
});
