import { existsSync } from "node:fs";
import { join } from "node:path";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { beforeAll, describe, expect, test } from "vitest";
import { listPricing, priceBook } from "@/lib/engine/billing/price-book";
import { groupBy } from "@/lib/engine/lists";
import { fieldsOf } from "@/lib/engine/plan/candidates";
import { toPlan } from "@/lib/engine/plan/plan";
import { scoresOf } from "@/lib/engine/plan/scores";
import { select } from "@/lib/engine/plan/select";
import { baselineOf } from "@/lib/engine/plan/survey";
import { headlineItems } from "@/lib/engine/plan/words";
import { prepareTrace, replayTrace } from "@/lib/engine/replay/replay-trace";
import { toResult } from "@/lib/engine/replay/results";
import { tallyWeight } from "@/lib/engine/replay/tally";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { surveyed } from "../planning";
import { readSessions } from "../read-sessions";
import { steps } from "../traces";
import { CORPUS_FOLDER } from "./folder";

const TEAMS = join(CORPUS_FOLDER, "../teams");
if (!existsSync(TEAMS)) console.warn(`The plan's corpus tests were skipped: there is no ${TEAMS}.`);

/** The largest team runs only with `CORPUS_ALL`. */
const FOLDERS = ["a-claude-code", "a-codex", ...(process.env.CORPUS_ALL ? ["b-claude-code"] : [])];

const RULE = { choice: "balanced", minRetention: 0.95 } as const;

const SIZE = /(?<=(?:trigger|tokens|chars)=)\d+/;

/** From one value to another, each 7% above the last. */
const sweep = (from, to) => steps(Math.log(to / from) / Math.log(1.07), (n) => Math.round(from * 1.07 ** n));

describe.skipIf(!existsSync(TEAMS)).each(FOLDERS)("the plan for %s", (team) => {
  let [traces, entries, choices] = [];
  beforeAll(() => {
    traces = readSessions([join(TEAMS, team)], () => {});
    entries = surveyed(traces);
    choices = toPlan(entries).agents[0].choices;
  });

  test("keeps its first and largest items without any tenth of the traces, or calls it a tie", () => {
    const [first] = choices.balanced.items;
    const size = Math.ceil(entries.length / 10);
    const random = xoroshiro128plus(7);
    const byCost = entries.toSorted(
      (a, b) => tallyWeight(baselineOf(b.survey).tally) - tallyWeight(baselineOf(a.survey).tally),
    );
    const tenths = [
      ...steps(10, (n) => byCost.slice(n * size, (n + 1) * size)),
      ...steps(10, () => steps(size, () => entries[uniformInt(random, 0, entries.length - 1)])),
    ];
    const largest = headlineItems(choices.balanced).toSorted((a, b) => b.saving.share.mid - a.saving.share.mid)[0];
    const [{ candidates }] = fieldsOf(entries);
    expect(largest.ties.length).toBeLessThan(candidates.filter(({ tier }) => tier <= 2).length / 3);
    for (const tenth of tenths) {
      const [field] = fieldsOf(entries.filter((entry) => !tenth.includes(entry)));
      const scores = scoresOf(field, field.weights);
      const picks = select(scores, RULE).map(({ candidate }) => candidate);
      const names = (item) => [item, ...item.ties].map(({ id }) => id);
      if (!names(first).includes("no-change")) expect(names(first)).toContain(picks[0].id);
      if (first.ties.length === 0) expect(picks[0].spec).toBe(first.spec);
      const pick = picks.find(({ id }) => id === largest.id);
      if (largest.ties.length === 0) expect(pick.spec).toBe(largest.spec);
      if (!pick) expect(names(largest).filter((id) => id !== largest.id)).not.toEqual([]);
      // Whatever is called a tie, the advice must still save on the traces that are left.
      expect(scores.find(({ candidate }) => candidate.spec === largest.spec).worth).toBeGreaterThan(0);
    }
  });

  test("is within a fifth of any compaction point or output limit that keeps as many facts", () => {
    const options = { scenario: {}, prices: priceBook(listPricing()) };
    const prepared = traces.map((trace) => prepareTrace(trace, options.prices));
    const baseline = entries.map(({ survey }) => baselineOf(survey));
    const [{ candidates }] = fieldsOf(entries);
    const own = candidates.filter(({ tier }) => tier === 2).map(({ spec }) => spec);
    const specs = [...groupBy(own, (spec) => spec.replace(SIZE, "#"))].flatMap(([form, values]) => {
      const sizes = values.map((spec) => Number(SIZE.exec(spec)?.[0]));
      return sweep(Math.min(...sizes), Math.max(...sizes)).map((size) => form.replace("#", size));
    });
    const results = specs.map(parseSpec).map((strategy) =>
      toResult(
        strategy,
        baseline,
        prepared.map((trace) => replayTrace(trace, strategy, options)),
      ),
    );
    expect(results.length).toBeGreaterThan(30);
    const middle = ({ low, high }) => (low + high) / 2;
    for (const { minRetention, items } of Object.values(choices)) {
      const safe = results.filter(({ retention, savingShare }) => retention >= minRetention && savingShare.low >= 0);
      const item = items.find(({ tier }) => tier === 2);
      // A saving under 1% is left out.
      const offered = item ? middle(item.aloneShare) : 0.01;
      expect(Math.max(0, ...safe.map(({ savingShare }) => middle(savingShare)))).toBeLessThan(1.2 * offered);
    }
  });

  test.runIf(team === "a-claude-code")("offers the compaction point", () => {
    const [cautious, balanced] = [choices.cautious, choices.balanced].map(({ items }) =>
      items.find(({ settings }) => settings?.autoCompactWindow),
    );
    expect(cautious.settings.autoCompactWindow).toBeGreaterThan(balanced.settings.autoCompactWindow);
    expect(cautious.aloneShare.low).toBeGreaterThan(0.12);
    expect(balanced.aloneShare.low).toBeGreaterThan(0.22);
  });
});
