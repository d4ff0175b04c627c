import fc from "fast-check";
import { expect, test } from "vitest";
import { importFile } from "@/lib/engine/importers";
import { exportTrace } from "@/lib/engine/importers/formats/turnweigh";
import { joinLogs } from "@/lib/engine/trace/join";
import { outliner } from "@/lib/engine/trace/outline";
import { promptTokens } from "@/lib/engine/trace/usage";
import { planSessions } from "@/lib/library/reading/sessions";
import { file, jsonl } from "./fixtures";
import {
  apiRequest,
  CUMULATIVE,
  claudeSum,
  codexEvent,
  codexSum,
  DELTA,
  logFile,
  logs,
  START,
} from "./telemetry-fixtures";

/** The server keeps each log in this form. */
const alone = (log) => joinLogs([log], { copiedKeys: [], result: null });

/** Each argument is a file's records, or its text. */
function tracesOf(...files) {
  const findings = files.flatMap((records) => {
    const outline = outliner();
    const found = importFile(file(typeof records === "string" ? records : jsonl([records].flat())));
    return found.map((log) => ({
      log: { ...outline(log), name: log.name, trialFolder: null, source: { log: alone(log) } },
    }));
  });
  return planSessions(findings, () => {}).map(({ sources, ...around }) =>
    joinLogs(
      sources.map(({ log }) => log),
      around,
    ),
  );
}

function billed(traces) {
  const calls = traces.flatMap(({ threads, nestedCalls }) => [
    ...threads.flatMap(({ calls }) => calls),
    ...nestedCalls,
  ]);
  const sum = (pick) => calls.reduce((total, { usage }) => total + pick(usage), 0);
  return { input: sum(promptTokens), output: sum(({ output }) => output) };
}

test("a Claude Code event gives a call with all that its bill depends on", () => {
  const cache = { cache_read_tokens: 40, cache_creation_tokens: 30, cache_creation_1h_tokens: 20 };
  const event = apiRequest(1, { ...cache, model: "claude-opus-4-8[1m]", speed: "fast", cost_usd: "0.25" });
  const usage = { uncached: 1000, cacheRead: 40, cacheWrite: 10, cacheWriteLong: 20, output: 100, speed: "fast" };
  expect(tracesOf(logs(event))).toMatchObject([
    {
      ...{ format: "claude-code", sessionId: "s1", threads: [], warnings: [expect.stringContaining("no prompts")] },
      nestedCalls: [{ telemetry: "call", model: "claude-opus-4-8", at: START + 500, usage, loggedCostUsd: 0.25 }],
    },
  ]);
});

test("Codex's input holds its cached tokens, and the end of a response without counts is no call", () => {
  const counts = {
    input_token_count: "900",
    cached_token_count: 600,
    output_token_count: "50",
    service_tier: "priority",
  };
  expect(tracesOf(logs(codexEvent(1), codexEvent(1, counts)))).toMatchObject([
    { format: "codex", nestedCalls: [{ usage: { uncached: 300, cacheRead: 600, output: 50, tier: "priority" } }] },
  ]);
});

test("running sums count at their last value, and again from zero after a restart", () => {
  const sums = [
    claudeSum(CUMULATIVE, [0, 120], { input: 3000, output: 200 }),
    claudeSum(CUMULATIVE, [0, 60], { input: 1000, output: 100 }),
    claudeSum(CUMULATIVE, [300, 360], { input: 500, output: 5 }),
  ];
  expect(billed(tracesOf(sums))).toEqual({ input: 3500, output: 205 });
  expect(billed(tracesOf(...sums))).toEqual({ input: 3500, output: 205 });
});

test("a session's events, metrics and log file count each call once, however they are repeated and ordered", () => {
  const files = [
    logs(apiRequest(1), apiRequest(2)),
    logs(apiRequest(1), apiRequest(3)),
    logFile(1, 2),
    claudeSum(DELTA, [0, 2], { input: 3000, output: 200 }),
    // The fourth call is only here.
    claudeSum(DELTA, [2, 4], { input: 7000, output: 200 }),
  ];
  const property = fc.property(fc.shuffledSubarray([...files, ...files], { minLength: 10 }), (order) => {
    const traces = tracesOf(...order);
    expect(traces).toMatchObject([{ sessionId: "s1", nestedCalls: [{ telemetry: "call" }, { telemetry: "total" }] }]);
    expect(billed(traces)).toEqual({ input: 10_000, output: 400 });
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
  const exported = exportTrace(tracesOf(...files)[0]);
  expect(billed(tracesOf(exported))).toEqual({ input: 10_000, output: 400 });
  expect(billed(tracesOf(exported, ...files))).toEqual({ input: 10_000, output: 400 });
});

test("telemetry that its log file holds adds no warning", () => {
  const sum = claudeSum(DELTA, [0, 2], { input: 1000, output: 100 });
  expect(tracesOf(logs(apiRequest(1)), sum, logFile(1))).toMatchObject([
    { nestedCalls: [], warnings: tracesOf(logFile(1))[0].warnings },
  ]);
});

test("metrics without a session count only for the hours that no other trace has a call in", () => {
  const sums = [codexSum([0, 60], { input: 900, output: 50 }), codexSum([9000, 9060], { input: 70, output: 7 })];
  const event = logs(codexEvent(1, { input_token_count: "900", output_token_count: "50" }));
  expect(billed(tracesOf(sums))).toEqual({ input: 970, output: 57 });
  expect(billed(tracesOf(sums, event))).toEqual({ input: 970, output: 57 });
});
