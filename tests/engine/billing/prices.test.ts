import { expect, test } from "vitest";
import { listPricing, priceBook } from "@/lib/billing/price-book";
import { usageCostUsd } from "@/lib/billing/rates";
import { summarizeTrace } from "@/lib/billing/summary";
import { buildTrace, steps } from "../../traces";

const NONE = { uncached: 0, cacheRead: 0, cacheWrite: 0, cacheWriteLong: 0, output: 0, reasoning: null };

function cost(model, usage, date = "2026-09-01T12:00Z", pricing = {}) {
  const card = priceBook({ ...listPricing(), ...pricing }).ratesAt(model, Date.parse(date));
  return card && usageCostUsd(card, { ...NONE, ...usage });
}

test("one-hour writes cost more than five-minute ones", () => {
  expect(cost("claude-opus-4-8", { cacheWrite: 600_000, cacheWriteLong: 400_000 })).toBeCloseTo(7.75, 9);
});

test("a tier reprices the whole request, and cached tokens count toward it", () => {
  expect(cost("claude-sonnet-4-5", { uncached: 200_000 })).toBeCloseTo(0.6, 9);
  expect(cost("claude-sonnet-4-5", { uncached: 200_001 })).toBeCloseTo(1.200006, 9);
  // 200,000 × $0.60 + 1 × $6 + 1,000 × $22.50, a million.
  expect(cost("claude-sonnet-4-5", { cacheRead: 200_000, uncached: 1, output: 1000 })).toBeCloseTo(0.142506, 9);
});

test("a call is priced at its own date", () => {
  expect(cost("claude-opus-4-6", { uncached: 300_000 }, "2026-03-01")).toBeCloseTo(3, 9);
  expect(cost("claude-opus-4-6", { uncached: 300_000 }, "2026-04-01")).toBeCloseTo(1.5, 9);
});

test.each([
  ["before peak hours existed", "2026-06-01T02:00Z", 0.435],
  ["in a weekday's peak hours", "2026-12-24T02:00Z", 1.32],
  ["in the same hours on a Saturday", "2026-12-26T02:00Z", 0.66],
])("a million tokens on DeepSeek V4 Pro %s", (_, date, expected) => {
  expect(cost("deepseek-v4-pro", { uncached: 1e6 }, date)).toBeCloseTo(expected, 9);
});

test("a router's or a cloud's name for a model finds its price", () => {
  expect(cost("anthropic/claude-sonnet-4.5", { uncached: 100_000 })).toBeCloseTo(0.3, 9);
  expect(cost("anthropic/claude-4.6-sonnet-20260217", { uncached: 100_000 })).toBeCloseTo(0.3, 9);
  expect(cost("us.anthropic.claude-sonnet-4-5-20250929-v1:0", { uncached: 100_000 })).toBeCloseTo(0.33, 9);
});

test.each(["claude-opus-4-9", "gpt-5-homemade", "constructor", null])(
  "%s is unpriced, not priced like a similar name",
  (model) => {
    expect(cost(model, { uncached: 1000 })).toBeNull();
  },
);

test("a discount applies to list prices, and an override is used as entered", () => {
  const overrides = { local: { input: 2, cacheRead: 1, cacheWrite: 2, cacheWriteLong: 2, output: 8 } };
  const pricing = { overrides, discount: 0.25 };
  expect(cost("claude-opus-4-8", { uncached: 1e6 }, undefined, pricing)).toBeCloseTo(3.75, 9);
  expect(cost("local", { uncached: 1e6, output: 1e6 }, undefined, pricing)).toBeCloseTo(10, 9);
});

test("a known model with a logged cost of 0 is priced from the catalogue", () => {
  const trace = buildTrace(steps(1));
  trace.threads[0].calls[0].loggedCostUsd = 0;
  // 5,100 written at $3.75 and 100 out at $15, a million.
  expect(summarizeTrace(trace, priceBook())).toMatchObject({
    costUsd: expect.closeTo(0.020625, 9),
    loggedCostUsd: 0,
    warnings: [],
  });
});

test("a trace is unpriced if any of its usage is, and says which model is the cause", () => {
  const trace = buildTrace(steps(2));
  trace.threads[0].calls[1].model = "homemade";
  expect(summarizeTrace(trace, priceBook())).toMatchObject({
    costUsd: null,
    warnings: [expect.stringContaining("homemade")],
  });
});
