import { describe, expect, test } from "vitest";
import { agentFor } from "@/lib/engine/plan/agents";
import { fieldsOf } from "@/lib/engine/plan/candidates";
import { toBrief } from "@/lib/engine/plan/effects";
import { minimumsWith } from "@/lib/engine/plan/floors";
import { toPlan } from "@/lib/engine/plan/plan";
import { scoresOf } from "@/lib/engine/plan/scores";
import { select } from "@/lib/engine/plan/select";
import { draftPlan } from "@/lib/engine/plan/stack";
import {
  describeBasis,
  describeInterval,
  describeItemSaving,
  describePlan,
  settingToStartWith,
} from "@/lib/engine/plan/words";
import { sumTallies } from "@/lib/engine/replay/tally";
import { seal, unseal } from "@/lib/reports/passed";
import { surveyed } from "../../planning";
import { buildTrace, steps } from "../../traces";

const DAY = 86_400_000;

const [{ survey: blank }] = surveyed([{ ...buildTrace(steps(2), { windowTokens: 1e6 }), format: "claude-code" }]);

/** Claude Code's values for a strategy, from gentle to bold. */
const valuesOf = (name) =>
  agentFor(blank.agent)
    .levers.find(({ specs }) => specs[0].startsWith(name))
    .specs.filter((spec) => agentFor(blank.agent).levers.some(({ option }) => option(spec, blank.agent)));

const [GENTLE, MIDDLE, BOLD] = valuesOf("summary").slice(-3);
const [LIMIT] = valuesOf("truncate");

/** 100 steps that needed 1,000 facts. */
const costing = (usd, { withRefetch = usd, ...tally } = {}) => ({
  tally: { ...sumTallies([]), calls: 100, needed: 1000, outputUsd: usd, ...tally },
  costWithRefetchUsd: withRefetch,
});

const unpriced = (weight) => ({
  ...costing(0, { unpricedCalls: 100, outputUnpriced: weight }),
  ...{ costWithRefetchUsd: null, unpricedWithRefetch: weight },
});

/** Traces of $100 a day apart, each with what the settings would have cost. */
const team = (count, tried, changes = () => ({})) =>
  steps(count, (n) => ({
    ...{ id: `${n}`, name: `trace ${n}`, weight: 1 },
    survey: {
      ...{ ...blank, outcomes: [costing(100)], tried: tried(n), span: { from: n * DAY, to: (n + 1) * DAY } },
      ...changes(n),
    },
  }));

const balanced = (traces, options) => toPlan(traces, options).agents[0].choices.balanced;
const specsIn = ({ items }) => items.map(({ spec }) => spec);

describe("the choices", () => {
  const traces = team(10, () => ({
    [GENTLE]: costing(90, { missed: 10 }),
    [MIDDLE]: costing(78, { withRefetch: 82, missed: 40 }),
    [BOLD]: costing(70, { missed: 80 }),
  }));

  test("each take the largest saving above their own minimum facts kept", () => {
    const { choices } = toPlan(traces).agents[0];
    expect(Object.values(choices).map(specsIn)).toEqual([[GENTLE], [MIDDLE], [BOLD]]);
  });

  test("give a saving in shares, in dollars and by the month, and the steps that would cancel it", () => {
    const [item] = balanced(traces).items;
    const near = (low, mid, high) => ({
      low: expect.closeTo(low),
      mid: expect.closeTo(mid),
      high: expect.closeTo(high),
    });
    // A month is 3.04375 times these ten days. $180 buys 230.8 more of 1,000 steps that cost $780.
    expect(item).toMatchObject({
      saving: { share: near(0.18, 0.2, 0.22), usd: near(180, 200, 220), monthlyUsd: near(547.875, 608.75, 669.625) },
      retention: 0.96,
      cancelledBy: { steps: 231 },
      ties: [],
    });
    expect(Object.keys(item.settings)).toEqual(["autoCompactWindow"]);
    expect(describePlan(toPlan(traces), "balanced")).toBe("Save about $609 a month (20%) with 1 setting");
    expect(describeInterval(item.saving)).toBe("$548–670 a month (18–22%)");
  });

  test("are the same from the brief surveys that a review keeps", () => {
    const brief = traces.map((trace) => ({ ...trace, survey: unseal(seal(toBrief(trace.survey))) }));
    expect(toPlan(brief)).toEqual(toPlan(traces));
  });

  test("follow a minimum that is given, and stay in order", () => {
    expect(minimumsWith("balanced", 0.99)).toEqual({ cautious: 0.99, balanced: 0.99, bold: 0.9 });
    expect(minimumsWith("cautious", 0.8)).toEqual({ cautious: 0.8, balanced: 0.8, bold: 0.8 });
    expect(specsIn(balanced(traces, { minimums: minimumsWith("balanced", 0.97) }))).toEqual([GENTLE]);
  });

  test("give no figure for a month from under a week", () => {
    const [agent] = toPlan(traces.slice(0, 6)).agents;
    expect(agent.choices.balanced.saving).toMatchObject({ usd: { mid: expect.closeTo(120) }, monthlyUsd: null });
    expect(describeBasis(agent)).toContain("under a week");
  });

  test("count an agent's month from when it came into use", () => {
    const earlier = team(
      1,
      () => ({}),
      () => ({ agent: { ...blank.agent, format: "codex" }, span: { from: -90 * DAY, to: -80 * DAY } }),
    );
    const plan = toPlan([...traces, ...earlier]);
    expect(plan.agents.map(({ days }) => days)).toEqual([10, 100]);
    expect(plan.saving.balanced.monthlyUsd.mid).toBeCloseTo(608.75);
  });

  test("keep an agent's month when another makes a stray call long afterwards", () => {
    const span = { from: 200 * DAY, to: 201 * DAY };
    const stray = team(
      1,
      () => ({}),
      () => ({ agent: { ...blank.agent, format: "codex" }, outcomes: [costing(0.07)], span }),
    );
    expect(toPlan([...traces, ...stray]).agents.map(({ days }) => days)).toEqual([10, 1]);
  });

  test("end a month before the agent's own stray call, but not before work that it took up again", () => {
    const later = (usd) =>
      team(
        1,
        () => ({}),
        () => ({ outcomes: [costing(usd)], span: { from: 200 * DAY, to: 201 * DAY } }),
      );
    const daysWith = (usd) => toPlan([...traces, ...later(usd)]).agents.map(({ days }) => days);
    expect([daysWith(0.07), daysWith(50)]).toEqual([[10], [201]]);
  });

  test("count each trace of a sample as those that it stands for", () => {
    const [agent] = toPlan(traces.map((trace) => ({ ...trace, weight: 3 }))).agents;
    expect(agent).toMatchObject({ traces: 10, tracesCovered: 30, baselineUsd: 3000 });
    expect(agent.choices.balanced.saving.usd.mid).toBeCloseTo(600);
  });
});

test("only the bold choice holds a small item beside one ten times its size", () => {
  const idsIn = (large) => {
    const { choices } = toPlan(team(10, () => ({ [MIDDLE]: costing(large), [LIMIT]: costing(98.2) }))).agents[0];
    return [choices.balanced, choices.bold].map(specsIn);
  };
  expect(idsIn(75)).toEqual([[MIDDLE], [MIDDLE, LIMIT]]);
  expect(idsIn(90)[0]).toEqual([MIDDLE, LIMIT]);
});

test("among values that save about the same, the gentlest wins", () => {
  const traces = team(10, () => ({ [GENTLE]: costing(85), [MIDDLE]: costing(80.5), [BOLD]: costing(80) }));
  expect(specsIn(balanced(traces))).toEqual([MIDDLE]);
});

test.each([
  ["saves under 1%", costing(99.5)],
  ["costs more if every re-read is paid for", costing(50, { withRefetch: 101 })],
  ["overflows", costing(50, { overflowCalls: 1 })],
  ["would be refused", costing(50, { rejectedCalls: 1 })],
  ["drops what the user said", costing(50, { callsLackingRequests: 1 })],
])("no choice holds a setting that %s", (_, outcome) => {
  const plan = toPlan(team(10, () => ({ [MIDDLE]: outcome })));
  expect(Object.values(plan.agents[0].choices).flatMap(specsIn)).toEqual([]);
  expect(describePlan(plan, "balanced")).toBe("Keep what you have");
  expect(plan.saving.balanced.usd).toEqual({ low: 0, mid: 0, high: 0 });
});

test("a setting is not advised where no fact was needed, since nothing shows that it is safe", () => {
  const unneeded = (usd) => costing(usd, { needed: 0 });
  const traces = team(
    10,
    () => ({ [MIDDLE]: unneeded(50) }),
    () => ({ outcomes: [unneeded(100)] }),
  );
  expect(balanced(traces)).toMatchObject({ items: [], whyNone: "no-facts" });
});

describe("settings together", () => {
  const apart = team(10, () => ({ [MIDDLE]: costing(80, { missed: 30 }), [LIMIT]: costing(90, { missed: 10 }) }));
  const replayedAs = (outcome) => {
    expect(draftPlan(apart)["Claude Code"]).toEqual([`${LIMIT}+${MIDDLE}`]);
    const stacks = { [`${LIMIT}+${MIDDLE}`]: outcome };
    return balanced(apart.map((trace) => ({ ...trace, stacks })));
  };

  test("save what their replay does, of which each item has what it adds", () => {
    const { saving, items, retention, pastes } = replayedAs(costing(76, { missed: 35 }));
    expect([saving, ...items.map(({ saving }) => saving)].map(({ usd }) => usd.mid)).toEqual(
      [240, 200, 40].map((usd) => expect.closeTo(usd)),
    );
    expect(items[1].aloneShare.low).toBeCloseTo(0.1);
    expect(retention).toBe(0.965);
    expect(pastes.map(({ settings }) => settings)).toEqual([{ ...items[0].settings, ...items[1].settings }]);
  });

  test.each([
    ["adds nothing", costing(80, { missed: 35 })],
    ["takes them below the minimum facts kept", costing(70, { missed: 60 })],
  ])("leave out the one that %s", (_, outcome) => {
    expect(replayedAs(outcome)).toMatchObject({ spec: MIDDLE, saving: { usd: { mid: expect.closeTo(200) } } });
  });

  test("never have a strategy that needs a test in their total", () => {
    const mask = "mask:keep=10,every=25,breakpoint=true,recall=true";
    const { saving, items } = balanced(team(10, () => ({ [MIDDLE]: costing(80), [mask]: costing(50) })));
    expect(saving.share.mid).toBeCloseTo(0.2);
    expect(items[1]).toMatchObject({ tier: 3, spec: mask, settings: null, saving: { share: { mid: 0.5 } } });
  });
});

test("a ceiling is the share that its evidence quotes, however unevenly the traces hold it", () => {
  const effort = (n) => ({ total: 100, unpriced: 0, amount: n === 0 ? 30 : 0, levels: [] });
  const [item] = balanced(
    team(
      10,
      () => ({}),
      (n) => ({ seen: { ...blank.seen, effort: effort(n) } }),
    ),
  ).items;
  expect(item.saving.usd.high).toBeCloseTo(30);
  expect(describeItemSaving(item)).toBe("Saves at most $91 a month (3%).");
  expect(item.evidence[0].text).toMatch(/^Reasoning is 3% of the bill/);
});

test("a window below a newer version's default says what an update would save by itself", () => {
  const [wide, usual] = [500, 400].map((window) =>
    valuesOf("summary").find((spec) => spec.includes(`trigger=${window - 33}000,`)),
  );
  const notesWith = (tried) => balanced(team(10, () => tried)).items[0].notes.join(" ");
  expect(notesWith({ [usual]: costing(82), [MIDDLE]: costing(70) })).toMatch(
    /400k tokens by default. That alone saves about 18% here/,
  );
  expect(notesWith({ [MIDDLE]: costing(70) })).not.toMatch(/by default/);
  expect(notesWith({ [wide]: costing(82), [usual]: costing(82) })).not.toMatch(/That alone/);
});

test("an interval shows a small loss in dollars and as a share, and is left out where it is one figure", () => {
  const saving = (low, mid, high) => ({
    share: { low, mid, high },
    usd: { low: low * 1000, mid: mid * 1000, high: high * 1000 },
    monthlyUsd: null,
  });
  expect(describeInterval(saving(-0.004, 0.2, 0.3))).toBe("−$4 … $300 (−0.4% … 30%)");
  expect(describeItemSaving({ saving: saving(0.948, 0.95, 0.952) })).toBe("Saves about $950 (95%).");
});

test("a saving of under a cent is a share alone", () => {
  const plan = toPlan(
    team(
      2,
      () => ({ [MIDDLE]: costing(0.008) }),
      () => ({ outcomes: [costing(0.01)] }),
    ),
  );
  expect(describePlan(plan, "balanced")).toBe("Save about 20% with 1 setting");
  expect(describeInterval(plan.saving.balanced)).toBe("0–20%");
});

test("a converted log is planned for the agent that it names", () => {
  const agentOf = (format, agent) =>
    toPlan(surveyed([{ ...buildTrace(steps(2)), format, tags: { agent } }])).agents[0].agent;
  expect(agentOf("atif", "claude-code")).toBe("Claude Code");
  expect(agentOf("atif", "terminus-2")).toBe("Anthropic API");
  expect(agentOf("opencode", "codex")).toBe("opencode");
});

describe("thin evidence", () => {
  test("gives the same advice with an interval that reaches down to nothing", () => {
    const { items, saving } = balanced(team(1, () => ({ [MIDDLE]: costing(80) })));
    expect([items[0].spec, saving.share.low, saving.share.mid]).toEqual([MIDDLE, 0, expect.closeTo(0.2)]);
  });

  test("does not say to keep what you have", () => {
    expect(balanced(team(2, () => ({ [MIDDLE]: costing(100) }))).whyNone).toBe("too-few-traces");
    const mixed = team(10, (n) => ({ [MIDDLE]: costing(n % 2 ? 70 : 130) }));
    expect(balanced(mixed).whyNone).toBe("too-few-traces");
    const short = team(
      10,
      () => ({}),
      () => ({ outcomes: [costing(100, { calls: 7 })] }),
    );
    expect(balanced(short).whyNone).toBe("too-few-traces");
  });

  test("gives an interval of about two standard errors either side", () => {
    // 100 savings of 20% ± 10% have a standard error of 1%.
    const { share } = balanced(team(100, (n) => ({ [MIDDLE]: costing(n % 2 ? 70 : 90) }))).saving;
    expect([share.low, share.high]).toEqual([expect.closeTo(0.18, 2), expect.closeTo(0.22, 2)]);
  });

  test("widens the interval to a gentler value that other traces would have picked", () => {
    // Both save the same in every trace, and the bolder keeps exactly 95% of the facts.
    const traces = team(20, (n) => ({ [GENTLE]: costing(90), [BOLD]: costing(70, { missed: n % 2 ? 30 : 70 }) }));
    const [{ spec, saving, ties }] = balanced(traces).items;
    expect([spec, ...ties.map((tie) => tie.spec)]).toEqual([BOLD, GENTLE]);
    expect([saving.share.low, saving.share.mid]).toEqual([expect.closeTo(0.1), expect.closeTo(0.3)]);
  });
});

test("leaving out any tenth of the traces changes the first item only to one of its ties", () => {
  const outcomes = { changed: 0, untied: 0 };
  for (let seed = 1; seed <= 8; seed++) {
    const noise = (n, salt) => Math.abs(Math.sin(seed * 1000 + n * 37 + salt));
    const traces = team(10, (n) => ({
      [GENTLE]: costing(90 - 10 * noise(n, 1), { missed: 20 * noise(n, 2) }),
      [BOLD]: costing(90 - 2 * seed * noise(n, 3), { missed: 70 * noise(n, 4) }),
    }));
    const [first] = balanced(traces).items;
    const others = traces.map((left) => {
      const [field] = fieldsOf(traces.filter((trace) => trace !== left));
      return select(scoresOf(field, field.weights), { choice: "balanced", minRetention: 0.95 })[0].candidate.spec;
    });
    const changed = others.filter((spec) => spec !== first.spec);
    expect(first.ties.map(({ spec }) => spec)).toEqual(expect.arrayContaining(changed));
    outcomes.changed += Number(changed.length > 0);
    outcomes.untied += Number(first.ties.length === 0);
  }
  expect(Math.min(outcomes.changed, outcomes.untied)).toBeGreaterThan(0);
});

test("without a price, a saving is a share and no dollars", () => {
  const plan = toPlan(
    team(
      10,
      () => ({ [MIDDLE]: unpriced(60) }),
      () => ({ outcomes: [unpriced(100)] }),
    ),
  );
  expect(plan.saving.balanced).toMatchObject({ share: { mid: expect.closeTo(0.4) }, usd: null, monthlyUsd: null });
  expect(describePlan(plan, "balanced")).toBe("Save about 40% with 1 setting");
});

test("the change to start with is the largest that cannot raise the bill, or else the largest", () => {
  const item = (id, low, mid) => ({ id, tier: 2, text: "{}", saving: { share: { low, mid } } });
  const startOf = (...items) => settingToStartWith({ items }).id;
  expect(startOf(item("small", 0.01, 0.02), item("sure", 0, 0.03), item("unsure", -0.01, 0.05))).toBe("sure");
  expect(startOf(item("small", -0.01, 0.02), item("large", -0.01, 0.05))).toBe("large");
});

test("a plan says when its dollars leave out calls without a price", () => {
  const basis = (changes) => describeBasis(toPlan(team(10, () => ({}), changes)).agents[0]);
  expect(basis((n) => (n === 0 ? { outcomes: [unpriced(100)] } : {}))).toMatch(/cost \$900. Some calls have no price/);
  expect(basis(() => ({}))).not.toMatch(/no price/);
});

test.each([
  ["the same agent", "claude-code"],
  ["another agent", "codex"],
])("a saving that is all in unpriced calls, beside priced ones of %s, is not $0", (_, format) => {
  const priced = team(
    10,
    () => ({}),
    () => ({ agent: { ...blank.agent, format } }),
  );
  const others = team(
    2,
    () => ({ [MIDDLE]: unpriced(40) }),
    () => ({ outcomes: [unpriced(100)] }),
  );
  // 120 of 1,200.
  expect(describePlan(toPlan([...priced, ...others]), "balanced")).toBe("Save about 10% with 1 setting");
});

test("what undated traces cost is not put into the days of the dated ones", () => {
  const dated = team(10, () => ({ [MIDDLE]: costing(80) }));
  const undated = dated.map((trace) => ({ ...trace, survey: { ...trace.survey, span: null } }));
  const [agent] = toPlan([...dated, ...undated]).agents;
  expect(agent.choices.balanced.saving).toMatchObject({ usd: { mid: expect.closeTo(400) }, monthlyUsd: null });
  expect(describeBasis(agent)).toContain("Too few have dates");
});
