import { describe, expect, test } from "vitest";
import { AGENTS } from "@/lib/engine/plan/agents";
import { adoptersOf } from "@/lib/engine/plan/changes/adoption";
import { billAround } from "@/lib/engine/plan/changes/bill";
import { followChanges } from "@/lib/engine/plan/changes/follow";
import { settingOfItem } from "@/lib/engine/plan/changes/of-item";
import { titleOf } from "@/lib/engine/plan/changes/setting";
import { cutOf } from "@/lib/engine/trace/content/cuts";
import { toFigures } from "@/lib/engine/trace/figures/reduce";
import { followedIn, resultOf } from "../follow-traces";
import { buildTrace, steps } from "../traces";

const DAY_MS = 86_400_000;
const DAY = "2026-06-10";
const near = (value, digits = 6) => expect.closeTo(value, digits);

/** `buildTrace` starts on June 1. */
function on(day, trace) {
  for (const call of trace.threads[0].calls) call.at += (day - 1) * DAY_MS;
  return trace;
}

const outcome = (agent, setting, ...traces) => resultOf(followedIn(traces, { agent, setting }, DAY));

describe("a compaction point", () => {
  const AT_50K = { kind: "compaction", tokens: 50_000 };
  const compact = (builder) => builder.compact(true, [{ kind: "summary", text: "So far.", tokens: 1000 }]);
  /** Each step adds 10,000 tokens to an opening of 5,100. */
  const work = (length, compactsAt = [], { windowTokens = 1_000_000, action = undefined } = {}) =>
    buildTrace(
      steps(length, (n) => ({
        results: [9900],
        action: action?.(n),
        ...(compactsAt.includes(n) && { before: compact, read: 5000 }),
      })),
      { windowTokens },
    );
  const follow = (...traces) => outcome("Other agents", AT_50K, ...traces);

  test("is worth what the same steps would have cost without it, with or without their text", async () => {
    const traces = [on(1, work(18)), on(11, work(10, [5]))];
    const { verdict, saving, people } = await follow(...traces);
    // Uncompacted: 95,100 tokens written at $3.75, 405,900 read at $0.30, and 1,000 of output at $15.
    expect(saving.paidUsd + saving.usd.mid).toEqual(near(0.356625 + 0.12177 + 0.015));
    expect(people).toMatchObject([{ status: "adopted", since: "2026-06-11", traces: { new: 1, old: 0 } }]);
    expect(verdict).toBe("confirmed");
    const longer = [on(1, work(40)), on(11, work(30, [5, 10, 15, 20, 25]))];
    const confirmed = await follow(...longer);
    expect(confirmed.verdict).toBe("confirmed");
    expect(await follow(...longer.map((trace) => toFigures(trace, "k".repeat(43))))).toEqual(confirmed);
  });

  test("is blamed, at the low end, for files that were read again after it", async () => {
    const reading = (files) => ({ action: (n) => `{"file_path": "src/${n % files}.ts"}` });
    const withFiles = (files) => follow(on(1, work(40)), on(11, work(30, [5, 10, 15, 20, 25], reading(files))));
    const [fresh, again] = [await withFiles(30), await withFiles(5)];
    expect([fresh.verdict, again.verdict]).toEqual(["confirmed", "unclear"]);
    expect(again.saving.usd.low).toBeLessThan(0);
  });

  test.each([
    ["shorter conversations", "no-sign", () => [on(1, work(18)), on(11, work(4))]],
    ["a prompt that went past it", "not-adopted", () => [on(1, work(18)), on(11, work(7))]],
    ["another point", "not-adopted", () => [on(1, work(18)), on(11, work(5, [3]))]],
    ["the same point before the date", "already", () => [on(1, work(10, [5])), on(11, work(10, [5]))]],
    ["no earlier logs", "no-baseline", () => [on(11, work(10, [5]))]],
    [
      "a window that was full there",
      "no-sign",
      () => [on(1, work(18)), on(11, work(10, [5], { windowTokens: 83_000 }))],
    ],
  ])("claims nothing for %s", async (_, verdict, traces) => {
    expect(await follow(...traces())).toMatchObject({ verdict, saving: null });
  });
});

describe("an output limit", () => {
  const preview = (kb) =>
    `<persisted-output>\nOutput too large (${kb}KB). Full output saved to: /tmp/results/b4x9qq.txt\n\n`.padEnd(
      2048,
      "x",
    );
  const result = (output, action = undefined) => ({ tool: "Bash", output, action, results: [output.length / 4] });
  const [long, short] = [result("x".repeat(20_480)), result("x".repeat(400))];
  const follow = (...later) =>
    outcome(
      "Claude Code",
      { kind: "output-limit", chars: 8000 },
      on(1, buildTrace([long, short])),
      on(11, buildTrace(later)),
    );

  test("is worth the part of each result that it kept out of the prompts", async () => {
    // 16 KB were 2 KB: 3,584 tokens, written once at $3.75 and read twice at $0.30.
    const { saving, verdict } = await follow(result(preview(16)), short, short, short);
    expect([verdict, saving.usd.mid]).toEqual(["confirmed", near((3584 * 4.35) / 1e6)]);
  });

  test("earns nothing for certain where the agent opens the saved file", async () => {
    const opening = { ...result("x".repeat(16_384), "/tmp/results/b4x9qq.txt"), tool: "Read" };
    const { verdict, saving } = await follow(result(preview(16)), opening, short, short);
    expect([verdict, saving.usd.low < 0]).toEqual(["unclear", true]);
  });

  test("is not shown by a result that the old limit would have cut too, or by a command that failed", async () => {
    const failed = result(`Exit code 1\n${"x".repeat(8000)}\n... [900 characters truncated] ...`);
    expect(await follow(result(preview(64)), failed, short)).toMatchObject({ verdict: "no-sign", saving: null });
  });

  test("is told from the smaller one that a model asked Codex for", () => {
    const cut = { kind: "tool-result", answers: 0, text: "…500 tokens truncated…".padEnd(8000, "x") };
    const asking = (tokens) => cutOf(cut, [{ kind: "tool-call", text: `{"max_output_tokens":${tokens}}` }, cut]);
    expect([asking(2000), asking(2200), asking(9000)]).toEqual([undefined, { fullChars: 8800 }, { fullChars: 10_000 }]);
  });
});

const SIGNS = { N: "new", o: "old", ".": null };
const FROM = Date.parse(DAY);

/** A trace a day. The bar is the date. */
function unitsOf(personId, line, more = (_index, _sign) => ({})) {
  const before = line.indexOf("|");
  return [...line.replace("|", "")].map((letter, index) => ({
    ...{ id: `${personId} ${index}`, personId, projectId: null, at: FROM + (index - before) * DAY_MS },
    ...{ sign: SIGNS[letter], seen: [["old-model", 1]], usd: 1, requests: 1, steps: 1, model: "m" },
    ...more(index, SIGNS[letter]),
  }));
}

describe("adoption", () => {
  const MODEL = { agent: "Codex", setting: { kind: "model", model: "new-model", subagents: false } };
  const LIFETIME = { agent: "Codex", setting: { kind: "cache-lifetime", ttl: "1h", subagents: false } };
  const judged = (change, ...lines) =>
    adoptersOf(
      change,
      FROM,
      lines.flatMap((line, person) => unitsOf(String(person), line)),
    )
      .sort((a, b) => a.personId.localeCompare(b.personId))
      .map(({ status, credited }) => `${status} ${credited.length}`);

  test.each([
    ["ooo|N.NN", "adopted 4"],
    ["ooo|oo.NNN", "adopted 3"],
    ["oooooo|NNoNN", "partly 4"],
    ["oooo|NNNNNNNNNNoooooooooooo", "went-back 10"],
    ["oooooooooooooooooooooooooooooo|N", "no-sign 0"],
    ["oooooo|NNNoooo", "not-adopted 0"],
    ["oNoN|NNNN", "already 0"],
    ["|NNNN", "no-baseline 0"],
  ])("of a model, which people also pick for one task: %s", (line, expected) => {
    expect(judged(MODEL, line)).toEqual([expected]);
  });

  test("a newcomer had the team's setting, if the team had one, but not its habits", () => {
    expect(judged(LIFETIME, "oo|o", "|N")).toEqual(["not-adopted 0", "adopted 1"]);
    expect(judged(LIFETIME, "oN|o", "|N")).toEqual(["not-adopted 0", "no-baseline 0"]);
    expect(judged(MODEL, "oooo|o", "|NNNN")).toEqual(["not-adopted 0", "no-baseline 0"]);
  });

  test("turning fast mode off is credited only for the share of traces that used it", () => {
    const change = { agent: "Codex", setting: { kind: "service", tier: "standard" } };
    const [{ share }] = adoptersOf(change, FROM, unitsOf("a", "oNoNoNoN|NNNNNNNNNN"));
    expect(share).toBe(0.5);
  });
});

describe("like work", () => {
  const TAGGED = { agent: "Codex", setting: { kind: "other", tag: "prompt=short" } };
  const LINE = `${"o".repeat(20)}|${"N".repeat(20)}`;
  const costs = (factor) => (index, sign) => ({ usd: (index % 2 ? 0.9 : 1.1) * (sign === "new" ? factor : 1) });
  const followed = (units, change = TAGGED, replay = undefined) => ({ change, day: DAY, units, replay });

  test("gives the saving on requests like the earlier ones, with an interval", async () => {
    const { verdict, saving } = await resultOf(followed(unitsOf("a", LINE, costs(0.7))));
    expect([verdict, saving.usd.mid, saving.share.mid]).toEqual(["confirmed", near(6), near(0.3)]);
    // Each side's mean is known to 2.093 × 0.1026 / √20 = 4.8%, and the earlier one's is widened by 20/19.
    expect(saving.usd.low).toEqual(near(20 * Math.exp(-Math.hypot(0.048, 0.0505)) - 14, 2));
  });

  test("claims nothing for the same cost, for shorter conversations, or from few traces", async () => {
    const verdictOf = async (line, more) => (await resultOf(followed(unitsOf("a", line, more)))).verdict;
    expect(await verdictOf(LINE, costs(1))).toBe("unclear");
    expect(await verdictOf(LINE, (_, sign) => (sign === "old" ? { usd: 30, requests: 10 } : {}))).toBe("unclear");
    expect(await verdictOf("oooooo|NNNNNN", costs(0.1))).toBe("unclear");
  });

  test("leaves to a replayed change what that one saved in the same traces", async () => {
    const units = unitsOf("a", LINE, costs(0.7));
    const lifetime = { agent: "Codex", setting: { kind: "cache-lifetime", ttl: "1h", subagents: false } };
    const replayed = { days: [{ day: DAY, low: 0.1, high: 0.1 }], errorUsd: 0, unloggedUsd: 0, unpricedCalls: 0 };
    const both = [followed(units), followed(units, lifetime, async (wanted) => wanted.map(() => replayed))];
    expect((await followChanges(both, "UTC")).map(({ result }) => result.saving.usd.mid)).toEqual([near(4), near(2)]);
  });
});

test("a bill that fell is split into less work, the change, and the rest", () => {
  const units = unitsOf("a", "ooooooo|NNNNNNN", (_, sign) =>
    sign === "old" ? { requests: 10, usd: 20 } : { requests: 4, usd: 7 },
  );
  // 28 requests for 70, at the earlier $2 each, explain $84 of the fall of $91.
  expect(billAround(DAY, "UTC", units, 10).weeklyUsd).toEqual({
    before: 140,
    work: -84,
    change: -10,
    other: 3,
    after: 49,
  });
  expect(billAround(DAY, "UTC", units.slice(0, -1), 10)).toBeNull();
});

test("every setting of a plan that logs show can be followed, at the value that its title names", () => {
  for (const { name, levers } of AGENTS)
    for (const { id, tier, specs } of levers.filter(({ specs }) => !specs[0].startsWith("mask")))
      for (const spec of specs) expect(settingOfItem(name, { id, tier, spec, title: "" }).kind).not.toBe("other");
  const spec = "summary:trigger=367000,keep=1";
  expect(titleOf(settingOfItem("Claude Code", { id: "compaction", tier: 2, spec, title: "" }))).toBe(
    "Compact at 400k tokens",
  );
  const titled = (id, title) => settingOfItem("Codex", { id, title, tier: 4, spec: null });
  expect(titled("subagent-model", "Run sub-agents on gpt-6.1-terra.")).toEqual({
    kind: "model",
    model: "gpt-6.1-terra",
    subagents: true,
  });
  expect(titled("effort", "Lower the reasoning effort from xhigh to high.")).toEqual({
    kind: "effort",
    effort: "high",
  });
});
