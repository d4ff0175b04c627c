import { describe, expect, test } from "vitest";
import { judge } from "@/lib/engine/plan/judge";
import { describeVerdict } from "@/lib/engine/plan/sentence";
import { sumTallies } from "@/lib/engine/replay/tally";
import { bootstrapInterval } from "@/lib/engine/stats/bootstrap";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { steps } from "../traces";

describe("the verdict", () => {
  const outcome = (usd, { withRefetch = usd, ...tally } = {}) => ({
    tally: { ...sumTallies([]), calls: 100, needed: 100, outputUsd: usd, ...tally },
    costWithRefetchUsd: withRefetch,
  });
  const verdict = (baseline, candidates, floor = 0.95) =>
    judge(
      baseline,
      Object.entries(candidates).map(([spec, outcomes]) => ({ strategy: parseSpec(spec), outcomes })),
    )(floor);

  test("goes by the low end, and states the range, the steps that erase it and the traces that cost more", () => {
    const result = verdict([outcome(10), outcome(10)], {
      window: [outcome(1, { withRefetch: 9.5 }), outcome(1, { withRefetch: 9.5 })],
      mask: [outcome(4, { withRefetch: 5, missed: 4 }), outcome(8, { withRefetch: 12 })],
    });
    // $3 is a quarter of the $12 that its 200 calls cost.
    expect(result.winner).toMatchObject({
      spec: "mask",
      savingUsd: { low: 3, high: 8 },
      retention: 0.98,
      extraStepsToErase: 50,
      dearerShare: 0.5,
    });
    expect(describeVerdict(result).sentence).toMatch(
      /^It saves \$3\.00–8\.00 of \$20\.00 .* 50 extra steps .* 50% of traces cost more/,
    );
  });

  test.each([
    ["overflows", { overflowCalls: 1 }],
    ["would be rejected", { rejectedCalls: 1 }],
    ["is below the floor", { missed: 6 }],
    ["saves nothing at the low end", { withRefetch: 10 }],
    ["cannot be checked, since no fact was needed", { needed: 0 }],
  ])("keeps what you have rather than pick a setting that %s", (_, flaw) => {
    const result = verdict([outcome(10)], { mask: [outcome(2, flaw)] });
    expect(result.winner).toBeNull();
    expect(describeVerdict(result).headline).toBe("Keep what you have");
  });

  const unpriced = (weight) => ({
    ...outcome(0, { unpricedCalls: 100, outputUnpriced: weight }),
    costWithRefetchUsd: null,
    unpricedWithRefetch: weight,
  });

  test("gives a share, and no dollars, where there is no price", () => {
    const result = verdict([unpriced(10)], { mask: [unpriced(6)] });
    expect(result.winner).toMatchObject({ savingUsd: null, baselineUsd: null, savingShare: { low: 0.4, high: 0.4 } });
    const { headline, sentence } = describeVerdict(result);
    expect(headline).toContain("to save 40%");
    expect(sentence).toMatch(/^It saves 40% of the cost \(by the provider’s usual price ratios\)[^$]*$/);
  });

  test("does not judge a mostly unpriced set on its priced sliver", () => {
    const { winner } = verdict([outcome(1), unpriced(99)], {
      window: [outcome(0.1), unpriced(99)],
      mask: [outcome(1), unpriced(79)],
    });
    expect(winner).toMatchObject({ spec: "mask", savingUsd: null, savingShare: { low: expect.closeTo(0.2, 9) } });
  });

  test("gives a mostly priced set the dollars of its priced calls, and the share of all", () => {
    const result = verdict([outcome(15), unpriced(5)], { mask: [outcome(12), unpriced(3)] });
    expect(result.winner).toMatchObject({ baselineUsd: 15, savingUsd: { low: 3 }, savingShare: { low: 0.25 } });
    expect(describeVerdict(result).sentence).toContain("$3.00 of $15.00 in priced calls");
  });

  test("gives no verdict on usage without prompts, rather than say that nothing saves money", () => {
    const usageOnly = [outcome(0, { calls: 0, needed: 0, unreplayedUsd: 5, withRefetch: 5 })];
    const result = verdict(usageOnly, { mask: usageOnly });
    expect([result.whyKeep, describeVerdict(result).headline]).toEqual(["no-prompts", "No verdict"]);
  });

  test("counts extra steps at the cost of a step, without the calls that cannot be replayed", () => {
    // $2 buys 25 more of 100 steps that cost $8.
    const { winner } = verdict([outcome(10, { unreplayedUsd: 10 })], {
      mask: [outcome(8, { unreplayedUsd: 10, withRefetch: 18 })],
    });
    expect(winner.extraStepsToErase).toBe(25);
  });

  test("takes its figures from all the traces", () => {
    // They cost 20 down to 11, which is $155, and each saves a fifth.
    const { winner } = verdict(
      steps(10, (n) => outcome(20 - n)),
      { mask: steps(10, (n) => outcome((20 - n) * 0.8)) },
    );
    expect(winner).toMatchObject({ traces: 10, baselineUsd: 155, savingUsd: { low: expect.closeTo(31, 9) } });
    expect(winner.interval).toEqual({ low: expect.closeTo(0.2, 9), high: expect.closeTo(0.2, 9) });
  });
});

test("a bootstrap interval for a mean is about two standard errors either side", () => {
  // 100 values of ±1 have a standard error of 0.1.
  const { low, high } = bootstrapInterval(
    steps(100, (n) => (n % 2 ? 1 : -1)),
    (sample) => sample.reduce((a, b) => a + b) / 100,
  );
  expect([low, high]).toEqual([expect.closeTo(-0.196, 1), expect.closeTo(0.196, 1)]);
});
