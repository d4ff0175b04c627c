import { describe, expect, test } from "vitest";
import { importFile } from "@/lib/engine/importers";
import { generateLog, generateSamples } from "@/lib/engine/lab/samples";
import { workdayBefore } from "@/lib/engine/lab/samples/team";
import { blockTokens } from "@/lib/engine/trace/tokens";
import { promptTokens } from "@/lib/engine/trace/usage";
import { callsOf, checkContract } from "./importers/contract";

const traces = generateSamples()
  .filter(({ isLong }) => isLong)
  .flatMap((sample) => importFile(sample));

test("the samples are long logs of three agents, and two of them compact once by themselves", () => {
  const outline = traces.map((trace) => {
    const calls = callsOf([trace]);
    return [
      trace.format,
      calls[0].model,
      calls.length,
      calls.flatMap((call) => call.events.map((event) => event.automatic)),
    ];
  });
  expect(outline).toEqual([
    ["claude-code", "claude-sonnet-4-6", 180, [true]],
    ["codex", "gpt-5.4", 240, [true]],
    ["mini-swe-agent", "deepseek-v4-flash", 120, []],
    ...[170, 110, 140, 130].map((calls) => ["claude-code", "claude-sonnet-4-6", calls, []]),
  ]);
});

describe.each(traces)("$name", (trace) => {
  const [{ blocks, calls }] = trace.threads;

  test("imports cleanly", () => {
    checkContract(trace);
    expect(trace.warnings).toEqual([]);
  });

  test("grows its prompt by about the text that was added", () => {
    for (const [index, call] of calls.entries()) {
      if (index === 0 || call.events.length > 0 || call.added.some((id) => blocks[id].kind === "user")) continue;
      const previous = calls[index - 1].usage;
      const results = call.added.map((id) => blocks[id]).filter((block) => block.kind === "tool-result");
      const textTokens = results.reduce((sum, block) => sum + blockTokens(block), 0);
      const growth = promptTokens(call.usage) - promptTokens(previous) - previous.output;
      expect(growth).toBeGreaterThanOrEqual(textTokens);
      expect(growth).toBeLessThan(textTokens * 1.2 + 30);
    }
  });

  test("misses the cache exactly at the start and after a long pause", () => {
    const lifetimeMs = trace.format === "claude-code" ? 300_000 : 3_600_000;
    const cold = calls.map((call, index) => index === 0 || call.at - calls[index - 1].at > lifetimeMs);
    expect(calls.map((call) => call.usage.cacheRead === 0)).toEqual(cold);
  });
});

test("edits go to files that were read, mostly just now and sometimes long ago", () => {
  const [{ blocks, calls }] = traces[0].threads;
  const readAt = new Map();
  const distances = [];
  calls.forEach((call, step) => {
    for (const { tool, text } of call.wrote.map((id) => blocks[id])) {
      if (tool === "Read") readAt.set(JSON.parse(text).file_path, step);
      if (tool === "Edit") distances.push(step - readAt.get(JSON.parse(text).file_path));
    }
  });
  expect(distances).not.toContain(Number.NaN);
  expect(distances.filter((steps) => steps <= 10).length).toBeGreaterThan(distances.length / 2);
  expect(Math.max(...distances)).toBeGreaterThan(20);
});

test("a log has the steps asked for, and depends only on its options", () => {
  const text = (seed) => new TextDecoder().decode(generateLog({ seed, steps: 7 }).bytes);
  expect(callsOf(importFile(generateLog({ seed: 5, steps: 7 })))).toHaveLength(7);
  expect(text(5)).toBe(text(5));
  expect(text(5)).not.toBe(text(6));
});

test.each([
  ["2026-09-16", 0, "2026-09-15"],
  ["2026-09-14", 0, "2026-09-11"],
  ["2026-09-13", 0, "2026-09-11"],
  ["2026-09-16", 2, "2026-09-11"],
  ["2027-01-01", 23, "2026-11-30"],
])("loaded on %s, a sample from %d working days before the last is of %s", (today, earlier, day) => {
  expect(workdayBefore(today, earlier)).toBe(day);
});
