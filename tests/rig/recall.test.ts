import { join } from "node:path";
import { expect, test } from "vitest";
import { priceBook } from "@/lib/engine/billing/price-book";
import { recallsIn } from "@/lib/engine/strategies/recall/count";
import { readSessions } from "@/tests/read-sessions";
import { setUpWorkspaces } from "@/tests/services/harness";
import { runBehindGateway } from "./gateway/behind";
import { GATEWAY_CASES } from "./gateway/cases";
import { inputOf } from "./provider/tokens";
import { installedAgents, type Scenario } from "./run-scenario";
import { runsFolder } from "./runs-folder";
import { billOf } from "./totals";

const root = runsFolder();
const newWorkspace = setUpWorkspaces();
const RECALL = "turnweigh_recall";
const NAMES = ["alder", "birch", "cedar", "dogwood", "elm", "fir", "ginkgo", "hazel"];
const SAMPLED = ["claude-code", "codex"];

const markOf = (name: string) => `the ${name} has ${name.length * 1111} leaves`;
const files = Object.fromEntries(
  NAMES.map((name) => [`project/${name}`, `${"and more bark, ".repeat(200)}${markOf(name)}\n`]),
);
const steps = [...NAMES.map((name) => ({ shell: [`cat ${name}`] })), { say: "All are read." }];

/** Once three results are masked, it recalls the first alone, then the second beside its next command. */
function recalling() {
  const seen: string[][] = [];
  const around: Scenario["around"] = (script) => (prompt, request) => {
    const all = prompt.blocks.map(({ text }) => text).join("\n");
    const ids = Array.from(all.matchAll(/Recall id: (\w+)/g), ([, id]) => id);
    if (ids.length < 3) return script(prompt, request);
    seen.push(NAMES.filter((name) => all.includes(markOf(name))));
    const recall = (id: string) => ({ name: RECALL, input: { id } });
    if (seen.length === 1) return { purpose: "main", text: "I need the first again.", calls: [recall(ids[0])] };
    const reply = script(prompt, request);
    return seen.length === 3 ? { ...reply, calls: [recall(ids[1]), ...reply.calls] } : reply;
  };
  return { around, seen };
}

for (const { upstream, note, task = (same) => same, ...each } of GATEWAY_CASES) {
  const agent = installedAgents().find(({ name }) => name === each.agent);
  if (!agent) continue;
  const name = [agent.name, note].filter(Boolean).join(" on ");

  test.skipIf(!SAMPLED.includes(name) && !process.env.RIG_ALL)(`${name}'s model recalls masked results`, async () => {
    const { around, seen } = recalling();
    const scenario = { ...task({ files, turns: [{ prompt: "Read every file.", steps }] }), around };
    const trial = { agent, scenario, upstream, spec: "mask:keep=1,min=1900" };
    const run = await runBehindGateway(await newWorkspace(), trial, join(root, "recall", name.replace(/\W+/g, "-")));

    expect(run.exchanges.flatMap((exchange) => exchange.rejection ?? [])).toEqual([]);
    expect(run.experiment.flagged.flatMap(({ flags }) => flags)).toEqual([]);
    expect(run.stepsLeft).toBe(0);
    expect(seen.slice(0, 3)).toEqual([["dogwood"], ["alder", "dogwood"], ["alder", "dogwood", "elm"]]);
    expect(seen[3]).toContain("birch");
    expect(JSON.stringify([run.outputs, readSessions([run.logs], () => {})])).not.toContain(RECALL);

    const [asking, answered, next] = run.ledger.filter(({ purpose }) => purpose === "main").slice(4);
    expect(run.experiment.arms[1]).toMatchObject({
      calls: run.ledger.length,
      costUsd: expect.closeTo(billOf(run), 6),
    });
    const counted = run.traces.map((trace) => recallsIn(trace, priceBook())).filter(({ recalls }) => recalls > 0);
    expect(counted).toEqual([{ recalls: 2, calls: 2, extraCalls: 1, extraUsd: expect.closeTo(asking.costUsd, 6) }]);
    // The hidden exchange is cached, up to the size of the provider's units.
    expect(inputOf(answered) - next.cacheRead).toBeLessThan(upstream.provider === "google" ? 2048 : 128);
  });
}
