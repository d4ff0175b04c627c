import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeVerdict } from "@/lib/engine/plan/sentence";
import { decide } from "@/lib/engine/verdict";
import { comparisonVerdict, verdictsOfRun } from "@/lib/reports/verdicts";

const [comparison, run] = JSON.parse(readFileSync(new URL("../services/snapshots-v1.json", import.meta.url), "utf8"));

test("a shared comparison keeps the words that it was stored with, and is simulated", () => {
  const words = { headline: "As it was said", sentence: "And why.", notes: ["With a note."] };
  expect(comparisonVerdict({ ...comparison.verdict, ...words })).toMatchObject({ ...words, evidence: "simulated" });
});

test("a comparison that the release shared is worded today with the same figures", () => {
  const figuresIn = ({ headline, sentence, notes }) =>
    [headline, sentence, ...notes].join(" ").match(/\d[\d.,]*\d|\d/g);
  expect(figuresIn(describeVerdict(comparison.verdict))).toEqual(figuresIn(comparison.verdict));
});

test("a shared run gives a measured verdict, with what its winner does", () => {
  const stored = { ...run.report.verdicts[0], winner: 1 };
  const { finding, headline, sentence } = stored;
  expect(verdictsOfRun({ ...run.report, verdicts: [stored] })).toEqual([
    { evidence: "measured", finding, headline, sentence, detail: run.report.results[1].detail, notes: [] },
  ]);
});

test.each([
  ["less", "no-worse", "switch"],
  ["unclear", "better", "switch"],
  ["more", "better", "trade-off"],
  ["less", "worse", "keep"],
  ["more", "no-worse", "keep"],
  ["less", "not-enough-evidence", "not-enough-evidence"],
  ["less", undefined, "not-enough-evidence"],
] as const)("spending %s with accuracy %s comes to %s", (spend, accuracy, decision) => {
  expect(decide(spend, accuracy)).toBe(decision);
});
