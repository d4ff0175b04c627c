import { expect, test } from "vitest";
import { inspect } from "@/lib/library";
import type { BilledCall } from "../../rig/provider/server";
import { inputOf } from "../../rig/provider/tokens";
import { APIS, wrapped } from "./loop";

const total = (ledger: BilledCall[], of: (call: BilledCall) => number | null) =>
  ledger.reduce((sum, call) => sum + (of(call) ?? Number.NaN), 0);

const WAYS = Object.keys(APIS).flatMap((api) =>
  [false, true].map((stream) => [api as keyof typeof APIS, stream] as const),
);

test.each(WAYS)(
  "%s, streaming %s: a masked result is recalled unseen, and the bill is the ledger's",
  async (api, stream) => {
    const { run, ledger, exchanges, middleware, traces, errors } = await wrapped(api, {
      strategy: "mask:keep=2,every=2",
    });
    const { text, steps, usage } = await run("Read 6 files of a, then recall.", { stream });
    await middleware.flush();

    expect(exchanges.flatMap(({ rejection }) => rejection ?? [])).toEqual([]);
    expect(errors).toEqual([]);
    expect(text).toBe("Done.");
    expect([steps.length, ledger.length]).toEqual([7, 8]);
    expect(usage.inputTokens).toBe(total(ledger, inputOf));
    const { totals } = await inspect(traces);
    expect([traces.length, totals.calls]).toEqual([1, 8]);
    expect(totals.costUsd).toBeCloseTo(
      total(ledger, ({ costUsd }) => costUsd),
      9,
    );
  },
);

const SPECS = ["window:steps=2", "truncate:tokens=200", "summary:steps=3,keep=1", "memory", "state", "stateful"];

test.each(Object.keys(APIS).flatMap((api) => SPECS.map((spec) => [api as keyof typeof APIS, spec] as const)))(
  "%s takes every request under %s, and the bill has the summaries",
  async (api, strategy) => {
    const { run, ledger, exchanges, middleware, traces, errors } = await wrapped(api, { strategy });
    const { text } = await run("Read 6 files of a.");
    await middleware.flush();

    expect(exchanges.flatMap(({ rejection }) => rejection ?? [])).toEqual([]);
    expect(errors).toEqual([]);
    expect(text).toBe(strategy === "stateful" ? "Done." : "Done, without the first.");
    expect(ledger.some(({ purpose }) => purpose === "writer")).toBe(/summary|memory/.test(strategy));
    const { totals } = await inspect(traces);
    expect([traces.length, totals.calls]).toEqual([1, ledger.length]);
    expect(totals.costUsd).toBeCloseTo(
      total(ledger, ({ costUsd }) => costUsd),
      9,
    );
  },
);

test.each(["anthropic", "responses"] as const)("%s reads from its cache what an edit left alone", async (api) => {
  const lastRead = async (breakpoints: boolean) => {
    const { run, ledger } = await wrapped(api, { strategy: "mask:keep=1,every=1,breakpoint=true", breakpoints });
    await run(`Read 5 files of a. ${"Take care. ".repeat(600)}`);
    return ledger.at(-1)?.cacheRead;
  };
  // OpenAI by itself finds the first request, which is 600 times three tokens and the tools.
  expect(await lastRead(true)).toBeGreaterThan(Math.max(1800, (await lastRead(false)) ?? Number.NaN));
});

test("the wrapped model reads from its cache the history that it summarises", async () => {
  const { run, ledger } = await wrapped("anthropic", { strategy: "summary:steps=4,keep=1" });
  await run("Read 4 files of a.");
  const at = ledger.findIndex(({ purpose }) => purpose === "writer");
  const before = ledger[at - 1] as BilledCall;
  expect([ledger[at]?.cacheRead, before.cacheRead > 0]).toEqual([before.cacheRead + before.cacheWrite, true]);
  expect(ledger[at]?.cacheWrite).toBe(0);
});

test("an hour's cache is asked for, and billed as such", async () => {
  const { run, ledger, middleware, traces } = await wrapped("anthropic", { strategy: "cache:ttl=1h" });
  await run("Read 3 files of a.", { stream: true });
  await middleware.flush();
  expect([
    total(ledger, ({ cacheWrite }) => cacheWrite),
    total(ledger, ({ cacheWrite1h }) => cacheWrite1h) > 0,
  ]).toEqual([0, true]);
  expect((await inspect(traces)).totals.costUsd).toBeCloseTo(
    total(ledger, ({ costUsd }) => costUsd),
    9,
  );
});

test("conversations that run at once get their own summaries, each paid for once, and their own traces", async () => {
  const { run, ledger, exchanges, middleware, traces } = await wrapped("anthropic", {
    strategy: "summary:steps=3,keep=1",
  });
  const names = ["ant", "bee", "cat", "dog"];
  await Promise.all(
    names.map((name, at) =>
      run(`Read 7 files of ${name}.`, { stream: at % 2 === 0, turnweigh: at < 2 ? { conversation: name } : {} }),
    ),
  );
  await middleware.flush();

  const bodies = exchanges.map(({ body }) => JSON.stringify(body));
  expect(bodies.filter((body) => names.filter((name) => RegExp(`(of |")${name}[./]`).test(body)).length !== 1)).toEqual(
    [],
  );
  const asked = bodies.filter((body) => body.includes("Pause the work"));
  expect([asked.length >= names.length, new Set(asked).size]).toEqual([true, asked.length]);
  expect(traces.map(({ threads }) => threads.map(({ role, calls }) => [role, calls.length]))).toEqual(
    names.map(() => [
      ["main", 8],
      ["compactor", asked.length / 4],
    ]),
  );
  expect(ledger).toHaveLength(4 * 8 + asked.length);
});
