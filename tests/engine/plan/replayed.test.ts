import { expect, test } from "vitest";
import { AGENTS, agentFor } from "@/lib/engine/plan/agents";
import { leversOf } from "@/lib/engine/plan/grid";
import { toPlan } from "@/lib/engine/plan/plan";
import { adviceFrom } from "@/lib/engine/plan/verdict";
import { headlineItems } from "@/lib/engine/plan/words";
import { tallyCostUsd } from "@/lib/engine/replay/tally";
import { parseSpec, withRecall } from "@/lib/engine/strategies/spec";
import { planOf, surveyed } from "../../planning";
import { buildTrace, replayResult, replaySteps, steps } from "../../traces";

const UNKNOWN = { model: "deepseek-chat" };

/** From step 45 on, each call uses a key from one of the first results, which only dropping nothing keeps. */
const lookingBack = (output) =>
  buildTrace(
    steps(90, (n) => ({
      results: [4000],
      output: output(`key_${n}`),
      action: n >= 45 ? `{"use":"key_${n - 45}"}` : "{}",
    })),
    UNKNOWN,
  );

/** Each call uses a key from so many steps before, and there is a pause of ten minutes every 15 steps. */
const session = (length, reach = () => 1, options = {}) => ({
  ...buildTrace(
    steps(length, (n) => ({
      results: [4000],
      output: `key_${n}`,
      action: `{"use":"key_${n - reach(n)}"}`,
      ...(n % 15 === 14 && { pauseSeconds: 600, read: 0, request: `Now do part ${n}.` }),
    })),
    { windowTokens: 1e6, ...options },
  ),
  format: "claude-code",
});

test("traces of no known agent get the strategies that need a test, with a planted optimum among them", () => {
  // The key stands 400 tokens into each result. Cutting to 1,000 keeps 500 from the start.
  const { plan, entries } = planOf([lookingBack((key) => `${" ".repeat(400)}${key}${" ".repeat(3600)}`)]);
  const { items, whyNone, saving } = plan.agents[0].choices.balanced;
  expect(items[0]).toMatchObject({ tier: 3, spec: "truncate:tokens=1000,recall=true", retention: 1, settings: null });
  expect([whyNone, saving.share.mid]).toEqual(["no-settings", 0]);
  expect(adviceFrom(plan, entries, "balanced").winner.spec).toBe("truncate:tokens=1000,recall=true");
});

test("a setting that holds for one model is pasted for each model that it saves on", () => {
  const models = ["claude-sonnet-4-6", "claude-opus-4-6"];
  const script = steps(120, (n) => ({
    results: [4000],
    output: `key_${n}`.padEnd(16_000),
    action: `{"use":"key_${n - 1}"}`,
  }));
  const { plan } = planOf(models.map((model) => ({ ...buildTrace(script, { model }), format: "pi" })));
  const { settings } = plan.agents[0].choices.balanced.items.find(({ id }) => id === "compaction");
  const named = models.map((model) => [`anthropic/${model}`, expect.objectContaining({ keepRecentTokens: 20_000 })]);
  expect(settings).toEqual({ compaction: { modelOverrides: Object.fromEntries(named) } });
});

test("a dump of identifiers earns a test, and never the verdict", () => {
  // A result is its key and nothing else, so an estimated summary of a few thousand tokens lists them all.
  const { plan, entries } = planOf([lookingBack((key) => key)]);
  const { winner, needsMeasuredRun } = adviceFrom(plan, entries, "balanced");
  expect(needsMeasuredRun).toMatchObject({ usesStandIn: true, assumedRetention: 1, retention: 0 });
  expect(winner?.usesStandIn ?? false).toBe(false);
  const item = plan.agents[0].choices.balanced.items.find(({ spec }) => spec === needsMeasuredRun.spec);
  expect(item.notes.join()).toMatch(/only if the summarising model keeps|cannot be told until a test/);
  expect(plan.agents[0].choices.balanced.items.find(({ id }) => id === "state")).toMatchObject({
    tier: 3,
    retention: null,
  });
});

test("the headline is what a replay of its spec saves, and its items add up to it", () => {
  const trace = session(120);
  const { plan, entries } = planOf([trace]);
  const choice = plan.agents[0].choices.balanced;
  const items = headlineItems(choice);
  expect(items.map(({ tier }) => tier)).toEqual(expect.arrayContaining([1, 2]));
  const { savingUsd } = replayResult(trace, choice.spec);
  const mid = (savingUsd.low + savingUsd.high) / 2;
  expect(choice.saving.usd.mid).toBeCloseTo(mid, 9);
  expect(items.reduce((total, { saving }) => total + saving.usd.mid, 0)).toBeCloseTo(mid, 9);
  expect(items.reduce((total, { aloneShare }) => total + aloneShare.low, 0)).toBeGreaterThan(choice.saving.share.high);
  const { winner, ownChanges } = adviceFrom(plan, entries, "balanced");
  expect(winner).toMatchObject({ spec: choice.spec, savingUsd });
  expect(ownChanges[0].best.recipe.text).toBe(choice.pastes[0].text);
});

test("no compaction point tried by hand keeps as many facts and saves a fifth more", () => {
  // One call in three looks 30 steps back, so an early compaction loses too much.
  const trace = session(150, (n) => (n % 3 === 0 ? 30 : 1));
  const item = planOf([trace]).plan.agents[0].choices.bold.items.find(({ settings }) => settings?.autoCompactWindow);
  const safe = steps(60, (n) =>
    replayResult(trace, item.spec.replace(/trigger=\d+/, `trigger=${67_000 + n * 9000}`)),
  ).filter(({ retention }) => retention >= 0.9);
  expect(safe.length).toBeLessThan(60);
  expect(Math.max(...safe.map(({ savingShare }) => savingShare.low))).toBeLessThan(1.2 * item.aloneShare.low);
});

test("no choice drops what the user said, though a window that does would save most", () => {
  const trace = { ...session(120, () => 1, UNKNOWN), format: "test" };
  const specs = Object.values(planOf([trace]).plan.agents[0].choices).flatMap(({ items }) =>
    items.map(({ spec }) => spec),
  );
  expect(specs.filter((spec) => spec?.startsWith("window"))).toEqual(
    steps(3, () => expect.stringContaining("keepUser")),
  );
  for (const spec of new Set(specs.filter((spec) => /^(window|state|summary)/.test(spec))))
    expect(
      replaySteps(trace, spec)
        .at(-1)
        .blocks.filter(({ kind }) => kind === "user" || kind === "summary")
        .map(({ text }) => text)
        .join(),
    ).toMatch(/Now do part 14/);
});

test("a setting that is skipped as unable to act would have cost just what was recorded, but for the recall tool", () => {
  for (const trace of [session(30), { ...session(30, () => 1, UNKNOWN), format: "test" }]) {
    const [{ survey }] = surveyed([trace]);
    const skipped = leversOf(agentFor(survey.agent)).flatMap(({ specs }) =>
      specs.filter((spec) => !survey.tried[spec]),
    );
    expect(skipped.length).toBeGreaterThan(15);
    for (const spec of skipped.filter((spec) => !spec.startsWith("cache")))
      expect([spec, replayResult(trace, withRecall(spec, false)).costUsd]).toEqual([
        spec,
        expect.closeTo(tallyCostUsd(survey.outcomes[0].tally), 9),
      ]);
  }
});

test("each agent has its own plan, whatever the order of the traces, and the total is their sum", () => {
  const { plan, entries } = planOf([
    session(60),
    { ...session(80, () => 1, { model: "gpt-5" }), format: "codex" },
    session(90),
  ]);
  expect(plan.agents.map(({ agent, traces }) => [agent, traces])).toEqual([
    ["Claude Code", 2],
    ["Codex", 1],
  ]);
  const [first, second] = plan.agents.map(({ choices }) => choices.balanced.saving.usd.mid);
  expect(second).toBeGreaterThan(0);
  expect(plan.saving.balanced.usd.mid).toBeCloseTo(first + second, 9);
  expect(plan.saving.balanced.share.mid).toBeCloseTo((first + second) / plan.baselineUsd, 9);
  expect(toPlan(entries.toReversed())).toEqual(plan);
});

test("every setting is one stage, so that a chain of them can be taken apart", () => {
  const specs = [null, ...AGENTS].flatMap(leversOf).flatMap((lever) => lever.specs);
  expect(specs.filter((spec) => parseSpec(spec).stages.length !== 1)).toEqual([]);
});
