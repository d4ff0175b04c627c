import { expect, test } from "vitest";
import { listPricing, priceBook } from "@/lib/engine/billing/price-book";
import { Holdings } from "@/lib/engine/replay/fact-index";
import { replayThread } from "@/lib/engine/replay/loop";
import { prepareTrace, replayTrace } from "@/lib/engine/replay/replay-trace";
import { replayTogether } from "@/lib/engine/replay/together";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { buildTrace, steps } from "../../traces";

const SPECS = [
  ...[5, 12, 29, 100].flatMap((every) => [
    `mask:keep=3,every=${every},breakpoint=true,recall=true`,
    `window:steps=4,every=${every}`,
    `truncate:tokens=${every * 100}+window:steps=4,every=${every}`,
  ]),
  ...[10_000, 25_000, 900_000].map((trigger) => `summary:trigger=${trigger},keepChars=200`),
  ...["mask:keep=3,every=50,keepTurns=2,idle=300", "drop-reasoning:from=earlier-turns", "state", "as-recorded"],
];

const trace = buildTrace(
  steps(40, (n) => ({
    output: `Found item_${n}.`,
    action: JSON.stringify({ path: `item_${Math.floor(n / 2)}` }),
    results: [n === 17 ? 4000 : 900],
    reasoning: 200,
    request: n % 9 === 8 && "Go on.",
    pauseSeconds: n === 30 ? 600 : 10,
  })),
);

test.each([{}, { limitTokens: 20_000 }, { model: "gpt-5.4" }])(
  "strategies that share their first steps get what each gets alone, under %j",
  (scenario) => {
    const options = { scenario, prices: priceBook(listPricing()) };
    const [prepared, strategies] = [prepareTrace(trace, options.prices), SPECS.map(parseSpec)];
    const alone = strategies.map((strategy) => replayTrace(prepared, strategy, options));
    expect(replayTogether(prepared, strategies, options)).toEqual(alone);
    expect(alone.filter(({ tally }) => tally.missed > 0).length).toBeGreaterThan(8);
  },
);

test("a step misses the facts that no block of its prompt holds, and no others", () => {
  const prices = priceBook(listPricing());
  const [thread] = prepareTrace(trace, prices).threads;
  for (const spec of [...SPECS, "truncate:tokens=2,head=0", "truncate:tokens=100"]) {
    const observer = new Holdings(thread.facts);
    for (const { step, needs } of replayThread(thread, parseSpec(spec), { scenario: {}, prices, observer })) {
      const lacking = thread.needs[step].filter(({ fact }) => !observer.holds(fact));
      expect(needs.missed.slice(Number(needs.lacksRequest)), spec).toEqual(lacking);
    }
  }
});
