import { mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { zipSync } from "fflate";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { newKeeping } from "../../keeping";
import { claudeLog } from "../../logs";
import { FAMILY, SESSION, trialFiles } from "../../session-logs";

const DAY_MS = 86_400_000;
const skipAhead = (ms: number) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });

// Files are kept only once they have lain still for a moment.
beforeEach(() => void skipAhead(600_000));
afterEach(() => void vi.useRealTimers());

function setUp(files = {}) {
  const keeping = newKeeping();
  const logs = join(keeping.home, "logs");
  function write(name: string, content: string | Uint8Array) {
    mkdirSync(dirname(join(logs, name)), { recursive: true });
    writeFileSync(join(logs, name), content);
  }
  for (const [name, content] of Object.entries(files)) write(name, content);
  return { keeping, logs, write };
}

test("only the log that has grown is read again", async () => {
  const { keeping, logs, write } = setUp({ "a.jsonl": claudeLog(), ...SESSION, "notes.txt": "Buy milk" });
  const first = await keeping.inspect(logs);
  expect(keeping.stored).toBe(5);
  expect(await keeping.inspect(logs)).toEqual(first);
  expect(keeping.stored).toBe(0);

  write("a.jsonl", claudeLog({ calls: 5 }));
  const { totals } = (await keeping.inspect(logs)).document;
  expect(keeping.stored).toBe(1);
  expect(totals.costUsd - first.document.totals.costUsd).toBeCloseTo(0.00645, 10);
});

test("the answer is that of a fresh reading, whatever happens to the files and the rates", async () => {
  const files = Object.entries({
    ...SESSION,
    ...trialFiles("trial", 1),
    ...Object.fromEntries(Object.entries(FAMILY).map(([name, log]) => [`${name}.jsonl`, log])),
    "short.jsonl": claudeLog({ calls: 2 }),
    "long.jsonl": claudeLog({ calls: 3 }),
    "cut.jsonl": claudeLog({ title: "Cut" }).subarray(0, -9),
    "both.zip": zipSync({ "parent.jsonl": FAMILY.parent, "other.jsonl": claudeLog({ title: "Other" }) }),
  });
  const step = fc.record({
    toggled: fc.subarray(files, { maxLength: 4 }),
    calls: fc.integer({ min: 1, max: 3 }),
    options: fc.constantFrom(
      {},
      {},
      { timeZone: "America/Lima" },
      { prices: { "claude-sonnet-4-5": { input: 1, output: 2 } } },
    ),
  });
  const { keeping, logs, write } = setUp();
  const present = new Set();
  for (const { toggled, calls, options } of fc.sample(step, { seed: 7, numRuns: 80 })) {
    write("growing.jsonl", claudeLog({ title: "Growing", calls }));
    for (const [name, content] of toggled) {
      if (present.delete(name)) rmSync(join(logs, name));
      else present.add(name) && write(name, content);
    }
    expect(await keeping.inspect(logs, options)).toEqual(await keeping.afresh(logs, options));
  }
});

test("a change is seen although the size and the modification time are the same", async () => {
  const { keeping, logs, write } = setUp({ "a.jsonl": claudeLog() });
  const setBack = () => utimesSync(join(logs, "a.jsonl"), 1e9, 1e9);
  setBack();
  await keeping.inspect(logs);
  await sleep(20);
  write("a.jsonl", claudeLog().toString().replaceAll('"output_tokens":100', '"output_tokens":200'));
  setBack();
  expect((await keeping.inspect(logs)).document.totals.recorded.output).toBe(800);
});

test("another program reads everything again, and a new day only the calls without a time", async () => {
  const undated = claudeLog({ title: "Undated" })
    .toString()
    .replace(/"timestamp":"[^"]+",/g, "");
  const { keeping, logs } = setUp({ "a.jsonl": claudeLog(), "b.jsonl": undated });
  await keeping.inspect(logs);
  skipAhead(DAY_MS);
  await keeping.inspect(logs);
  expect(keeping.stored).toBe(1);
  await keeping.inspect(logs, {}, "package.json");
  expect(keeping.stored).toBe(2);
});

test("nothing is kept of a file that is being written, that failed, or whose warning quotes it", async () => {
  const quoted = claudeLog().toString().replace('"output_tokens":100', '"output_tokens":"my password"');
  const { keeping, logs, write } = setUp({ "quoted.jsonl": quoted, "failed.jsonl": '{"usage":' });
  expect((await keeping.inspect(logs)).warnings.join()).toContain("my password");
  expect(keeping.files()).toEqual([]);

  vi.useRealTimers();
  write("new.jsonl", claudeLog({ title: "New" }));
  vi.useFakeTimers({ toFake: ["Date"], now: statSync(join(logs, "new.jsonl")).ctimeMs + 100 });
  await keeping.inspect(logs);
  expect(keeping.files()).toEqual([]);
});

test("what is kept is private, may be damaged or unwritable, and goes after 30 days", async () => {
  const { keeping, logs } = setUp({ "a.jsonl": claudeLog(), "b.jsonl": FAMILY.parent });
  const first = await keeping.inspect(logs);
  expect(keeping.files().map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
  for (const file of keeping.files()) writeFileSync(file, '{"stamp":');
  expect(await keeping.inspect(logs)).toEqual(first);

  skipAhead(31 * DAY_MS);
  await keeping.inspect(join(logs, "a.jsonl"));
  expect(keeping.files()).toHaveLength(1);

  vi.stubEnv("XDG_CACHE_HOME", join(logs, "a.jsonl"));
  expect(await keeping.inspect(logs)).toEqual(first);
});
