import { describe, expect, test } from "vitest";
import { factsUsed } from "@/lib/engine/trace/facts";
import { buildTrace, replayResult, replaySteps, steps } from "../../traces";

const script = (special) => steps(12, (n) => special[n] ?? {});
const call = (input) => ({ action: JSON.stringify(input) });

describe("the facts that a tool call uses", () => {
  test("are its paths, identifiers and numbers, and not its plain words, argument names or round limits", () => {
    const action = JSON.stringify({
      file_path: "/repo/src/cart.ts",
      command: "grep applyDiscount order_id 48213",
      timeout: 120000,
    });
    expect([...factsUsed(action)].sort()).toEqual(["48213", "applyDiscount", "cart.ts", "order_id"]);
  });

  test("include a passage that an edit or a patch quotes, and not the text that it writes", () => {
    const [old, fresh] = ["return the sum of all the lines;", "return nothing at all from here;"];
    expect([...factsUsed(JSON.stringify({ old_string: `{\n  ${old}`, new_string: fresh }))]).toEqual([old]);
    expect([...factsUsed(`*** Begin Patch\n@@\n-${old}\n+${fresh}`)]).toEqual([old]);
  });
});

describe("retention", () => {
  const trace = buildTrace(
    script({
      1: { output: "old_key" },
      9: { output: "new_key" },
      10: call({ keys: "old_key new_key given_name made_up" }),
    }),
  );

  test("is the share of needed facts still in the prompt, leaving out the task's and those never seen", () => {
    expect(replayResult(trace, "as-recorded")).toMatchObject({ retention: 1, factsNeeded: 2 });
    expect(replayResult(trace, "mask:keep=3")).toMatchObject({ retention: 0.5, stepsWithMisses: 1 });
  });

  test("names the block in which a lost fact was last seen", () => {
    expect(replaySteps(trace, "window:steps=3")[10].needs.missed).toMatchObject([
      { lastSeenIn: { step: 2, kind: "tool-result" } },
    ]);
  });

  test("is unknown when no fact was needed", () => {
    expect(replayResult(buildTrace(steps(12)), "window:steps=1").retention).toBeNull();
  });

  test("finds a quoted passage behind a tool's line numbers", () => {
    const line = "return the sum of all the lines;";
    const quoting = buildTrace(script({ 1: { output: `    41\t  ${line}` }, 10: call({ old_string: line }) }));
    expect(["window:steps=9", "window:steps=8"].map((spec) => replayResult(quoting, spec).retention)).toEqual([1, 0]);
  });

  test("gives a stand-in's text no credit, and shows what it held apart", () => {
    expect(replayResult(trace, "state")).toMatchObject({ retention: 0.5, assumedRetention: 0.5 });
  });

  test("makes the saving a range: at the low end the step fetches the block again, and keeps it", () => {
    const replayed = replaySteps(trace, "window:steps=3", { refetches: true });
    expect(replayed.map(({ refetchUsage }) => refetchUsage !== null).indexOf(true)).toBe(10);
    expect(replayed.slice(9).map(({ tokens }) => tokens)).toEqual([8100, 8100 + 60 + 900, 8100 + 60 + 900]);
    // One more request reads the 8,100 tokens at $0.30 and writes 60 at $15. Two then write 960 more at $3.75.
    const { savingUsd } = replayResult(trace, "window:steps=3");
    expect(savingUsd.high - savingUsd.low).toBeCloseTo((8100 * 0.3 + 60 * 15 + 2 * 960 * 3.75) / 1e6, 9);
  });

  test("never saves more with re-reads, even where one sets off a summary that shrinks every later prompt", () => {
    const special = {
      0: { output: "old_key", results: [50_000] },
      3: { results: [25_000] },
      6: call({ key: "old_key" }),
    };
    const lucky = buildTrace(steps(100, (n) => ({ results: [1], ...special[n] })));
    const spec = "summary:trigger=45000,keep=0";
    const lastPrompt = (refetches) => replaySteps(lucky, spec, { refetches }).at(-1).tokens;
    expect(lastPrompt(false) - lastPrompt(true)).toBeGreaterThan(20_000);
    const { costUsd, costWithRefetchUsd, savingUsd } = replayResult(lucky, spec);
    expect([costWithRefetchUsd, savingUsd.low]).toEqual([costUsd, savingUsd.high]);
  });
});
