import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { teamsFolder } from "@/bench/calibration-split";
import { chargesOf } from "@/lib/engine/billing/charges";
import { priceBook } from "@/lib/engine/billing/price-book";
import { spendOf } from "@/lib/engine/billing/spend";
import { importFile } from "@/lib/engine/importers";
import { groupBy } from "@/lib/engine/lists";
import { mean } from "@/lib/engine/stats/basics";
import { conversationsNeeded } from "@/lib/reports/experiment/needed";
import { bootstrapFindsChange, sequenceExcludes, shareOfVerdicts } from "../looks";
import { CORPUS_FOLDER } from "./folder";

const [TEAMS, EVIDENCE] = [teamsFolder(CORPUS_FOLDER), join(CORPUS_FOLDER, "..", "evidence")];
const isWanted = process.env.CORPUS_ALL && existsSync(TEAMS) && existsSync(EVIDENCE);

const spreadOf = (costs: number[]) => Math.sqrt(mean(costs.map((usd) => usd ** 2)) / mean(costs) ** 2 - 1);

function teamCosts(team: string): number[] {
  return readdirSync(join(TEAMS, team))
    .filter((name) => name.endsWith(".jsonl.gz"))
    .flatMap((name) =>
      importFile({ name: name.slice(0, -3), bytes: gunzipSync(readFileSync(join(TEAMS, team, name))) }),
    )
    .flatMap((trace) => spendOf(chargesOf(trace), priceBook()).costUsd || []);
}

/** Of the benchmark run whose costs vary most. */
function benchmarkCosts(agent: string): number[] {
  const lines = readFileSync(join(EVIDENCE, `experiment_instance_costs_${agent}.csv`), "utf8")
    .trim()
    .split("\n");
  const [head, ...rows] = lines.map((line) => line.split(","));
  return [...groupBy(rows, ([run]) => run).values()]
    .map((run) => run.map((row) => Number(row[head.indexOf("cost")])))
    .sort((a, b) => spreadOf(b) - spreadOf(a))[0];
}

test
  .skipIf(!isWanted)
  .each([
    ...["a-claude-code", "a-codex", "b-claude-code"].map((name) => [name, teamCosts] as const),
    ...["sweagent", "openhands"].map((name) => [name, benchmarkCosts] as const),
  ])(
  "daily looks at the real costs of %s give few false verdicts (needs CORPUS_ALL=1)",
  { timeout: 600_000 },
  (name, read) => {
    const before = read(name);
    const spread = spreadOf(before);
    const needed = conversationsNeeded({ saving: 0.25, acceptedLoss: 0.05, variants: 2, spread }).cost;
    const looks = { before, conversations: 2000, runs: 400, judge: sequenceExcludes(0) };
    const rates = {
      even: shareOfVerdicts(looks),
      smallControl: shareOfVerdicts({ ...looks, control: 0.1 }),
      singleLook: shareOfVerdicts({ before, conversations: 300, runs: 100, judge: bootstrapFindsChange }),
      power: shareOfVerdicts({ ...looks, after: before.map((usd) => usd * 0.75), conversations: needed, runs: 200 }),
    };
    console.log(name, JSON.stringify({ spread, needed, ...rates }));
    expect(Math.max(rates.even, rates.smallControl)).toBeLessThanOrEqual(0.05);
    expect(rates.singleLook).toBeGreaterThan(0.05);
    expect(rates.power).toBeGreaterThanOrEqual(0.8);
  },
);
