import { expect, test } from "vitest";
import { catalogueModels } from "@/lib/engine/billing/catalogue";
import { doubtPriced, doubtServed, likelyMeant } from "@/lib/engine/billing/misnamed";
import { listPricing } from "@/lib/engine/billing/price-book";
import { inspect, replay } from "@/lib/library/analysis";
import { claudeLog } from "../../logs";

test.each([
  ["claude-sonet-4-5", "claude-sonnet-4-5"],
  ["cluade-haiku-4-5", "claude-haiku-4-5"],
  ["gpt4o-mini", "gpt-4o-mini"],
  ["gemini-2.5-falsh", "gemini-2.5-flash"],
  ["our-own-model", null],
])("%s has no price, and %s is offered", (typed, meant) => {
  expect(doubtPriced(typed, listPricing())).toEqual({ problem: `No price is known for ${typed}.`, meant });
});

test("a slip that still matches an entry by its start says whose prices it takes", () => {
  expect(doubtPriced("claude-haiku-4-55", listPricing())).toEqual({
    problem: "claude-haiku-4-55 is not listed, and takes the prices of claude-haiku-4-5.",
    meant: "claude-haiku-4-5",
  });
});

test("no offered name is doubted, nor a dated or routed one, nor one with its own price", () => {
  const pricing = { ...listPricing(), overrides: { house: { input: 1, output: 1 } } };
  const written = ["claude-sonnet-4-5-20250929", "anthropic/claude-sonnet-4.5", "gpt-4o-2024-08-06", "o3", "house"];
  const routed = ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-sonnet-4-5[1m]", "claude-sonnet-4-20250514"];
  expect([...catalogueModels(), ...written, ...routed].flatMap((model) => doubtPriced(model, pricing) ?? [])).toEqual(
    [],
  );
});

test("the same model under a date is nearer than another version", () => {
  const used = ["claude-sonnet-4-6", "claude-sonnet-4-5-20250929"];
  expect(likelyMeant("claude-sonnet-4-5", used)).toBe("claude-sonnet-4-5-20250929");
});

test("a server takes a listed name without its date or tag, but in no other spelling", () => {
  const server = { name: "Lab", models: ["llama3:latest", "claude-haiku-4-5-20251001", "Qwen/Qwen3-8B"] };
  for (const model of ["llama3", "claude-haiku-4-5", "Qwen/Qwen3-8B"]) expect(doubtServed(model, server)).toBeNull();
  expect(doubtServed("qwen3-8b", server)).toEqual({ problem: "Lab does not list qwen3-8b.", meant: "Qwen/Qwen3-8B" });
});

test("a price for a name that no call has, and a mistyped what-if, are warned of", async () => {
  const log = { name: "log.jsonl", bytes: claudeLog({ model: "house-model" }) };
  const rates = { input: 1, output: 2, cacheRead: 1, cacheWrite: 1, cacheWriteLong: 1 };
  async function doubts(analyse, options) {
    const warnings = [];
    await analyse(log, { ...options, onWarning: (warning) => warnings.push(warning) });
    return warnings.filter((warning) => /Did you mean|was given/.test(warning));
  }
  const strategies = ["window"];
  const unused = [
    "A price was given for house-modle, but no call is priced under that name. Did you mean house-model?",
  ];
  expect(await doubts(inspect, { prices: { "house-modle": rates } })).toEqual(unused);
  expect(await doubts(replay, { strategies, prices: { "house-modle": rates } })).toEqual(unused);
  expect(await doubts(replay, { strategies, prices: { "house-model": rates } })).toEqual([]);
  expect(await doubts(replay, { strategies, model: "claude-sonet-4-5" })).toEqual([
    "No price is known for claude-sonet-4-5. Did you mean claude-sonnet-4-5?",
  ]);
});
