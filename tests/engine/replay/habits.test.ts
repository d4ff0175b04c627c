import { describe, expect, test } from "vitest";
import { priceBook } from "@/lib/engine/billing/price-book";
import { prepareTrace } from "@/lib/engine/replay/replay-trace";
import { buildTrace, replaySteps, steps } from "../../traces";

const reads = (trace, spec, options) => replaySteps(trace, spec, options).map(({ usage }) => usage.cacheRead);
const compact = (builder) => builder.compact(true, [{ kind: "summary", text: "So far.", tokens: 500 }]);
const SUMMARY_AT_SIXTH_CALL = "summary:steps=5,keep=0,cap=500";

/** Like a real log it lacks the prefix, of 20,000 tokens. Its prompts are 25,100 tokens, 26,100, and so on. */
function claudeCode(script, options) {
  const trace = buildTrace([{ hidden: 20_000, ...script[0] }, ...script.slice(1)], options);
  Object.assign(trace.threads[0].blocks[0], { kind: "user", injected: true });
  return { ...trace, format: "claude-code" };
}

const codex = (script, model = "gpt-5.4") => ({ ...buildTrace(script, { model }), format: "codex" });

/** The calls whose read the rules did not predict to the token. */
function surprises(trace) {
  const [{ terms }] = prepareTrace(trace, priceBook()).threads;
  return terms.flatMap(({ luck }, step) => (luck.read === "as-predicted" && !luck.outlived ? [] : step));
}

describe("after a compaction", () => {
  test("GPT-5.6 finds nothing, and a strategy that spares the compaction still reads the prompt before", () => {
    const script = steps(7, (n) => (n === 5 ? { before: compact, read: 0 } : {}));
    const replayed = replaySteps(codex(script, "gpt-5.6"), "truncate:tokens=100").map(({ usage }) => usage);
    const { uncached, cacheRead, cacheWrite } = replayed[4];
    expect(cacheRead).toBeGreaterThan(0);
    expect(replayed[5].cacheRead).toBe(uncached + cacheRead + cacheWrite);
  });

  test.each([
    ["what its first call read", 12_000, 12_000],
    ["four fifths of its prefix, if no call has shown more", 0, 16_000],
  ])("Claude Code reads %s, whether the compaction is recorded or simulated", (_, first, expected) => {
    const recorded = claudeCode(
      steps(7, (n) => ({ 0: { read: first }, 5: { before: compact, read: expected } })[n] ?? {}),
    );
    expect(surprises(recorded)).not.toContain(5);
    const plain = claudeCode(steps(7, (n) => (n === 0 ? { read: first } : {})));
    expect(reads(plain, SUMMARY_AT_SIXTH_CALL)[5]).toBe(expected);
  });

  test("a summary that Claude Code cannot make for itself leaves its first request in the cache", () => {
    const plain = claudeCode(steps(7));
    for (const spec of ["summary:steps=5,keep=2,cap=500", "memory:keep=4,cap=500"])
      expect(reads(plain, spec)[5]).toBe(25_100);
  });

  test("what the agent put back after it is not there if a strategy spares the compaction", () => {
    const restoring = (builder) => {
      compact(builder);
      builder.add([{ kind: "user", injected: true, text: "A file, again.", tokens: 3000 }]);
    };
    const lastPrompt = (before) =>
      replaySteps(claudeCode(steps(7, (n) => (n === 5 ? { before } : {}))), "full-history").at(-1).prompt.tokens;
    expect([lastPrompt(compact), lastPrompt(restoring)]).toEqual([31_100, 31_100]);
  });

  test("an earlier miss shows where the breakpoint is, and a later one does not", () => {
    const missingAt = (step) => claudeCode(steps(8, (n) => (n === step ? { read: 11_000 } : {})));
    expect(reads(missingAt(2), SUMMARY_AT_SIXTH_CALL)[5]).toBe(11_000);
    expect(reads(missingAt(7), SUMMARY_AT_SIXTH_CALL)[5]).toBe(16_000);
  });

  test("Codex reads only its instructions, unless it has had a single request", () => {
    // Rounded down to 128: the instructions are 5,000 tokens, and with the opening messages 5,150.
    const asked = (...at) => codex(steps(7, (n) => ({ request: at.includes(n) && "And more." })));
    expect(reads(asked(0, 2), SUMMARY_AT_SIXTH_CALL)[5]).toBe(4992);
    expect(reads(asked(0), SUMMARY_AT_SIXTH_CALL)[5]).toBe(5120);
  });

  test("Codex pays for its sealed summary in full, and then once more to cache it", () => {
    const trace = codex(steps(7), "gpt-6.3-astra");
    for (const { usage } of trace.threads[0].calls) Object.assign(usage, { uncached: 0, cacheWrite: usage.uncached });
    expect(
      replaySteps(trace, SUMMARY_AT_SIXTH_CALL)
        .slice(5)
        .map(({ usage }) => usage),
    ).toMatchObject([
      { cacheRead: 5100, uncached: 500, cacheWrite: 0 },
      { cacheRead: 5100, uncached: 0, cacheWrite: 500 + 1000 },
    ]);
  });

  test("a logged request for the summary reads the conversation, as a simulated one does", () => {
    const trace = claudeCode(steps(5));
    const [{ blocks, calls }] = trace.threads;
    const usage = { ...calls[4].usage, cacheRead: 28_100, cacheWrite: 1000 };
    const compactor = { ...trace.threads[0], role: "compactor", blocks };
    compactor.calls = [{ ...calls[0], added: calls.flatMap(({ added }) => added), usage }];
    const [{ calibration }] = prepareTrace({ ...trace, threads: [compactor] }, priceBook()).threads;
    expect(calibration).toMatchObject({ calls: 1, agreeing: 1 });
    expect(replaySteps(claudeCode(steps(7)), SUMMARY_AT_SIXTH_CALL)[5].writerUsage[0].cacheRead).toBe(29_100);
  });

  test("a strategy that does not compact there is not charged for a short read", () => {
    const trace = claudeCode(steps(7, (n) => (n === 5 ? { before: compact, read: 9000 } : {})));
    expect(reads(trace, "as-recorded")[5]).toBe(9000);
    expect(reads(trace, "full-history")[5]).toBe(29_100);
  });

  test("a later read that ends a step early does so in a longer history too", () => {
    // The recorded prompts after the compaction are 25,500, 26,500 and 27,500 tokens.
    const script = steps(8, (n) => ({ 5: { before: compact, read: 16_000 }, 7: { read: 26_000 } })[n] ?? {});
    expect(reads(claudeCode(script), "full-history")[7]).toBe(31_100 - 500);
  });
});

test("once the look-back finds no earlier request, a prune reads the session's own system prompt too", () => {
  const trace = claudeCode(steps(32, (n) => (n === 0 ? { read: 12_000 } : {})));
  expect(reads(trace, "mask:keep=1,every=30")[30]).toBe(12_000 + 2700);
});

test("a prompt that shrinks without an event was rewritten", () => {
  const trace = claudeCode(steps(6, (n) => (n === 4 ? { hidden: -3000, read: 16_000 } : {})));
  expect(surprises(trace)).toEqual([]);
});

test("the end of a request that was billed as uncached is not read by the next", () => {
  // Step 2 had a prompt of 27,100 tokens.
  const trace = claudeCode(steps(5, (n) => (n === 3 ? { read: 26_300 } : {})));
  Object.assign(trace.threads[0].calls[2].usage, { cacheWrite: 200, uncached: 800 });
  expect(surprises(trace)).toEqual([]);
});

function marked(trace, marks) {
  for (const [step, call] of trace.threads[0].calls.entries()) Object.assign(call, marks(step));
  return trace;
}

describe("a call whose setup has changed", () => {
  const reading = (read) => claudeCode(steps(7, (n) => ({ read: { 0: 12_000, ...read }[n] })));

  test.each(["resume", "tools"])("by %s reads what all sessions share, under any strategy", (renewed) => {
    const trace = marked(reading({ 3: 12_000 }), (n) => n === 3 && { renewed });
    expect(surprises(trace)).toEqual([0]);
    expect(reads(trace, "window:steps=2")[3]).toBe(12_000);
    expect(reads(trace, "as-recorded", { scenario: { cache: "1h" } })[3]).toBe(12_000);
  });

  test("finds the last request that had its thinking setting", () => {
    // Step 2 had a prompt of 27,100 tokens.
    const trace = marked(reading({ 3: 12_000, 5: 27_100 }), (n) => (n === 3 || n === 4) && { defaultThinking: true });
    expect(surprises(trace)).toEqual([0]);
  });

  test("reads only Codex's instructions at another effort", () => {
    const trace = codex(steps(4, (n) => ({ read: n === 3 ? 4992 : undefined })));
    expect(surprises(trace)).toContain(3);
    expect(surprises(marked(trace, (n) => ({ effort: n === 3 ? "high" : "low" })))).not.toContain(3);
    // One that only some calls log is no change.
    expect(surprises(marked(trace, (n) => ({ effort: n === 3 ? "high" : undefined })))).toContain(3);
  });
});

describe("the forecast of a best-effort cache's bill", () => {
  /** GPT-5.5 reads in units of 512 tokens, and a token that is not read costs $4.50 a million more. */
  const EXTRA_USD = 4.5e-6;
  const errorsOf = (...read) =>
    prepareTrace(
      {
        ...codex(
          steps(read.length, (n) => ({ read: read[n] })),
          "gpt-5.5",
        ),
        format: "pi",
      },
      priceBook(),
    ).calibration;

  test("allows for a hundredth of the reads to miss", () => {
    expect(errorsOf(0, 4608)).toMatchObject({
      agreeing: 2,
      bareErrorUsd: expect.closeTo(0, 9),
      errorUsd: expect.closeTo(46 * EXTRA_USD, 9),
    });
  });

  test("allows for more after a miss, and never for a call's own", () => {
    // The third call is due 5,632 tokens, at (30,000 + 4,608) / (3,000,000 + 4,608), so 65 are expected to miss.
    expect(errorsOf(0, 0, 5632)).toMatchObject({
      bareErrorUsd: expect.closeTo(4608 * EXTRA_USD, 9),
      errorUsd: expect.closeTo((4608 - 46 - 65) * EXTRA_USD, 9),
    });
  });
});

describe("after a long pause", () => {
  const paused = (first, later) =>
    claudeCode(steps(5, (n) => ({ 0: { read: first }, 3: { pauseSeconds: 900, read: later } })[n] ?? {}));

  test("a call reads what was warm at the first call", () => {
    expect(surprises(paused(12_000, 12_000))).toEqual([0]);
    expect(surprises(paused(0, 0))).toEqual([]);
  });

  test("a prefix that had gone cold says nothing of a longer lifetime", () => {
    expect(reads(paused(12_000, 0), "as-recorded")[3]).toBe(0);
    expect(reads(paused(12_000, 0), "as-recorded", { scenario: { cache: "1h" } })[3]).toBe(27_100);
  });

  test("with an hour's cache, a first call is expected to find warm what all sessions share", () => {
    expect(surprises(claudeCode([{ read: 16_000 - 2700 }, ...steps(5)], { longCache: true }))).toEqual([]);
  });

  test.each([
    ["gpt-5.4", 1000, 5120],
    ["gpt-5.4", 1100, 4992],
    ["gpt-5.5", 3500, 4608],
  ])("%s after %i seconds reads %i tokens", (model, pauseSeconds, read) => {
    // The first request of 5,100 tokens, rounded down to 128 with its reply of 100, or to 512 without.
    const first = model === "gpt-5.4" ? 4992 : 0;
    expect(surprises(codex([{ read: first }, { pauseSeconds, read }], model))).not.toContain(1);
  });
});

describe("when a turn ends, Claude Code sends the conversation again", () => {
  /** The first turn ends at a prompt of 30,100 tokens. Each last reply has 1,000 tokens, and each request 50. */
  const END = { results: [], reasoning: 1000 };
  const turns = (later) =>
    claudeCode([...steps(5), END, ...later.map((step) => ({ ...END, request: "Go on.", ...step }))]);

  test("so the next request reads the reply too, a little past the lifetime", () => {
    expect(surprises(turns([{ read: 31_100 }, { pauseSeconds: 340, read: 32_150 }]))).toEqual([]);
    expect(surprises(turns([{ pauseSeconds: 350, read: 0 }]))).toEqual([]);
  });

  test("without the turn's reasoning, on a model that drops it", () => {
    const before = (builder) => {
      builder.write([{ kind: "text", text: "Done.", tokens: 100 }]);
      builder.add([{ kind: "user", text: "Go on.", tokens: 50 }]);
    };
    const script = [...steps(5, () => ({ reasoning: 200 })), END, { before, hidden: -2000, read: 30_200 }];
    expect(surprises(claudeCode(script, { model: "claude-sonnet-4-5" }))).toEqual([]);
  });

  test("unless it did not the last time", () => {
    expect(surprises(turns([{}, {}, {}]))).toEqual([6]);
  });

  test("which no other agent does", () => {
    expect(surprises({ ...turns([{}, {}]), format: "pi" })).toEqual([]);
  });
});

test("no call's own cache figures, nor a later call's, bear on what is expected of it", () => {
  const script = steps(8, (n) => ({ before: n === 5 ? compact : undefined, pauseSeconds: n === 3 ? 900 : 10 }));
  const habitsOf = (own) => prepareTrace(claudeCode(own), priceBook()).threads[0].terms.map(({ habits }) => habits);
  for (const step of script.keys()) {
    const changed = script.map((call, n) => (n < step ? call : { ...call, read: 7000 }));
    expect(habitsOf(changed).slice(0, step + 1)).toEqual(habitsOf(script).slice(0, step + 1));
  }
});
