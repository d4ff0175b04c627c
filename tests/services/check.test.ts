import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { judge } from "@/lib/reports/baseline/judge";
import { summaryOf } from "@/lib/reports/baseline/summary";
import { armTrace, fileOf } from "../arm-traces";
import { claudeLog } from "../logs";
import { turnweigh } from "./cli";

const LIMITS = { maxCostRise: 0.1, maxAccuracyDrop: 0.05, allowMissing: false };
const attempt = (taskId, costUsd, outcome = null, rest = {}) => ({
  ...{ taskId, costUsd, outcome, input: 1000, cacheRead: 0, output: 0, steps: 1, estimatedCalls: 0, models: ["m"] },
  ...rest,
});
const failuresOf = (saved, fresh, limits = {}, failedFiles = 0) =>
  judge(saved, fresh, { ...LIMITS, ...limits }, failedFiles).failures.map(({ kind }) => kind);

describe("holding traces to a baseline", () => {
  const saved = [attempt("a", 1, 1), attempt("b", 3, 1)];

  test("passes at the limit and fails past it, however often a cheap task is repeated", () => {
    expect(failuresOf(saved, [attempt("a", 1.1, 1), attempt("b", 3.3, 1)])).toEqual([]);
    const repeated = [attempt("a", 1, 1), attempt("a", 1, 1), attempt("a", 1, 1), attempt("b", 3.5, 1)];
    expect(judge(saved, repeated, LIMITS, 0).failures).toEqual([
      { kind: "cost", message: "Cost per task rose by 12.5%, and the limit is 10.0%." },
    ]);
  });

  test("a saving does not excuse lost accuracy", () => {
    const fresh = [attempt("a", 0.1, 1), attempt("b", 0.1, 0.8)];
    expect(failuresOf(saved, fresh)).toEqual(["accuracy"]);
    expect(failuresOf(saved, fresh, { maxAccuracyDrop: 0.1 })).toEqual([]);
  });

  test("a new task is left out, so that a cheap one hides no rise", () => {
    const fresh = [attempt("a", 2, 1), attempt("b", 3, 1), attempt("c", 0.01, 1)];
    expect(judge(saved, fresh, LIMITS, 0)).toMatchObject({ passed: false, newTasks: 1, costChange: { mean: 0.25 } });
  });

  test("what is unknown does not pass", () => {
    expect(failuresOf(saved, [attempt("a", 1, 1)])).toEqual(["missing-tasks"]);
    expect(failuresOf(saved, [attempt("a", 1, 1), attempt("b", 3)])).toEqual(["no-outcomes"]);
    expect(failuresOf(saved, [attempt("a", 1, 1), attempt("b", null, 1)])).toEqual(["unpriced"]);
    expect(failuresOf(saved, saved, {}, 1)).toEqual(["unread-files"]);
    expect(failuresOf([attempt(null, 1, 1)], [attempt(null, 1)])).toEqual(["no-outcomes"]);
  });

  test("missing tasks can be allowed, but not the lack of every outcome", () => {
    expect(failuresOf(saved, [attempt("a", 1, 1)], { allowMissing: true })).toEqual([]);
    expect(failuresOf(saved, [attempt("a", 1)], { allowMissing: true })).toEqual(["no-outcomes"]);
  });

  test("tokens stand for the cost of one unpriced model, and not of two", () => {
    const unpriced = [attempt("a", null)];
    expect(failuresOf(unpriced, [attempt("a", null, null, { input: 1200 })])).toEqual(["cost"]);
    expect(failuresOf(unpriced, [attempt("a", null, null, { models: ["n"] })])).toEqual(["unpriced"]);
  });

  test("a task's id stays text in the pull request", () => {
    const id = "@team | <img src=x>";
    const summary = summaryOf(judge([attempt(id, 1, 1)], [attempt(id, 2, 0)], LIMITS, 0));
    expect(summary).toContain("| ` @team \\| <img src=x> ` | solved → failed | $1.00 → $2.00 |");
  });
});

describe("turnweigh check", () => {
  const title = "Fix the parser so that it reads dates";
  const outcomes = (outcome) => `text,task_id,outcome\n${title},dates,${outcome}\n`;

  test("saves figures without text, and fails a run that costs more and solves less", () => {
    const before = { "a.jsonl": claudeLog({ title }), "o.csv": outcomes(1) };
    const saving = turnweigh("check a.jsonl --baseline b.json --outcomes o.csv --save", before);
    const baseline = readFileSync(join(saving.cwd, "b.json"), "utf8");
    expect(baseline).not.toContain("parser");

    const command = "check a.jsonl --baseline b.json --outcomes o.csv --summary s.md --json";
    const edited = `\ufeff${baseline.replaceAll("\n", "\r\n")}`;
    expect(turnweigh(command, { ...before, "b.json": edited }).status).toBe(0);

    const after = { "a.jsonl": claudeLog({ title, calls: 5 }), "o.csv": outcomes(0), "b.json": baseline };
    const { status, stdout, cwd } = turnweigh(command, after);
    expect(status).toBe(1);
    // Four calls cost $0.0228, and the fifth $0.00525 + 4 × $0.0003.
    expect(JSON.parse(stdout)).toMatchObject({
      failures: [{ kind: "cost" }, { kind: "accuracy" }],
      costChange: { mean: expect.closeTo(0.00645 / 0.0228, 9) },
    });
    expect(readFileSync(join(cwd, "s.md"), "utf8")).toContain(
      "**Cost per task rose by 28.3%, and the limit is 10.0%.**",
    );
  });

  test("does not take a run that a 429 cut short for a cheap one", () => {
    const [a, b] = ["a", "b"].map((task) => armTrace("plain", task, { calls: 4 }));
    const cut = { ...armTrace("plain", "b", { calls: 1 }), tags: { ended: "provider-failed" } };
    const files = { "old.jsonl": fileOf([a, b]), "new.jsonl": fileOf([a, cut]) };
    const { stdout, stderr } = turnweigh("check new.jsonl --baseline old.jsonl --json", files);
    expect(JSON.parse(stdout)).toMatchObject({ passed: false, missingTasks: ["b"], costChange: { mean: 0 } });
    expect(stderr).toContain("1 trace was cut short");
  });

  test("takes earlier traces as the baseline, never saves over them, and does not pass without one", () => {
    const files = { "a.jsonl": claudeLog(), "b.jsonl": claudeLog({ title: "Other" }) };
    expect(turnweigh("check a.jsonl --baseline b.jsonl", files).stdout).toContain("## Turnweigh check passed");
    const refused = (message) => ({ status: 1, stderr: expect.stringContaining(message) });
    expect(turnweigh("check a.jsonl --baseline b.jsonl --save", files)).toMatchObject(refused("was not replaced"));
    expect(turnweigh("check a.jsonl --baseline c.json", files)).toMatchObject(refused("Make one with --save"));
  });
});
