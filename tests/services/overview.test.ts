import { describe, expect, it } from "vitest";
import { addDays, dayOf } from "@/lib/engine/calendar";
import { getOverview } from "@/lib/server/services/overview/get";
import { openingPeriod, periodToCompare } from "@/lib/server/services/overview/periods";
import { mergePeople } from "@/lib/server/services/people/change";
import { listSpendRows } from "@/lib/server/services/spend/export";
import { setSeat } from "@/lib/server/services/spend/seats";
import { listTraces } from "@/lib/server/services/traces/list";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { claudeLog } from "../logs";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();

/** One call costs $0.00525, and two cost $0.0108. */
function send(context, day: string, { person = "Ann", calls = 1, generated = false } = {}) {
  const bytes = claudeLog({ title: `${person} on ${day}`, calls, day });
  return uploadFile(context, { name: `${person}-${day}.jsonl`, bytes, generated, origin: { person } });
}

const usd = (value: number) => expect.closeTo(value, 9);

describe("the period that the page opens on", () => {
  it.each([
    ["this month has calls", "2026-07-20", "2026-07-05", ["2026-07-01", "2026-07-20"]],
    ["the month has only begun", "2026-08-03", "2026-07-31", ["2026-07-01", "2026-07-31"]],
    ["the logs stopped last month", "2026-08-20", "2026-07-31", ["2026-04-11", "2026-07-31"]],
    ["the logs are months old", "2027-01-01", "2026-07-05", ["2026-04-11", "2026-07-05"]],
  ])("has something to show when %s", (_, today, lastDay, [from, to]) => {
    expect(openingPeriod(today, { from: "2026-04-11", to: lastDay }, addDays(lastDay, -2))).toEqual({ from, to });
  });

  it("is the last 30 days on a working team's first of the month", () => {
    const period = openingPeriod("2026-07-01", { from: "2026-04-11", to: "2026-07-01" }, "2026-06-29");
    expect(period).toEqual({ from: "2026-06-02", to: "2026-07-01" });
  });

  it("is not last month for the sake of one call in it", () => {
    const logged = { from: "2026-04-11", to: "2026-07-31" };
    expect(openingPeriod("2026-08-01", logged, "2026-04-12")).toEqual(logged);
  });

  it("is all the logs where they are old but for one call of late", async () => {
    const context = await newWorkspace();
    const today = dayOf(Date.now());
    for (const earlier of [92, 91, 90, 1]) await send(context, addDays(today, -earlier));
    const { period, total } = await getOverview(context, {});
    expect([period.from, total.calls]).toEqual([addDays(today, -92), 4]);
  });

  it.each([
    ["2026-03-01", "2026-03-10", "2026-02-01", "2026-02-10"],
    ["2026-03-01", "2026-03-30", "2026-02-01", "2026-02-28"],
    ["2026-02-01", "2026-02-28", "2026-01-01", "2026-01-31"],
    ["2026-03-05", "2026-03-11", "2026-02-26", "2026-03-04"],
  ])("sets %s to %s against %s to %s", (from, to, ...before) => {
    expect(Object.values(periodToCompare({ from, to }))).toEqual(before);
  });
});

it("shows nothing without traces, sample data while there is no other, and never both at once", async () => {
  const context = await newWorkspace();
  expect(await getOverview(context, {})).toBeNull();
  await send(context, "2026-01-15", { generated: true, calls: 2 });
  expect(await getOverview(context, {})).toMatchObject({ generated: true, total: { costUsd: usd(0.0108) } });
  await send(context, "2026-01-16");
  expect(await getOverview(context, {})).toMatchObject({ generated: false, total: { costUsd: usd(0.00525) } });
  expect(await getOverview(context, { generated: "true" })).toMatchObject({ total: { costUsd: usd(0.0108) } });
});

it("compares with the month before only where the logs reach over both", async () => {
  const context = await newWorkspace();
  for (const day of ["2025-12-20", "2026-01-15", "2026-03-02"]) await send(context, day);
  await send(context, "2026-02-10", { calls: 2 });
  const before = async (month: string) => (await getOverview(context, { month })).before;
  expect(await before("2026-02")).toEqual({ period: { from: "2026-01-01", to: "2026-01-31" }, cashUsd: usd(0.00525) });
  expect(await before("2026-01")).toBeNull();
  expect(await before("2026-03")).toBeNull();
});

it("gives the largest five a colour each, and a day's layers add up to its cost", async () => {
  const context = await newWorkspace();
  const day = addDays(dayOf(Date.now()), -100);
  for (const person of ["A", "B", "C", "D", "E", "F", "G"])
    await send(context, day, { person, calls: person < "F" ? 2 : 1 });
  const { layers, by } = await getOverview(context, {});
  expect(layers.map(({ usdByDay }) => usdByDay[day])).toEqual([...Array(5).fill(usd(0.0108)), usd(0.0105)]);
  expect(layers.at(-1)).toMatchObject({ name: "2 others", isRest: true });

  const idOf = (name: string) => by.person.find((person) => person.name === name).id;
  await setSeat(context, { personId: idOf("G"), agent: "claude-code", monthlyUsd: 20 });
  const paid = (await getOverview(context, {})).layers.map(({ usdByDay }) => usdByDay[day]);
  expect(paid).toEqual([usd(5 * 0.0108 + 0.00525), usd(0.00525)]);

  await mergePeople(context, { id: idOf("A"), intoId: idOf("B") });
  expect(await getOverview(context, { person: idOf("A") })).toMatchObject({
    filters: [{ dimension: "person", name: "B" }],
    total: { costUsd: usd(0.0216) },
  });
});

it("leaves cache figures that no log recorded unknown, on the page and in the CSV's rows", async () => {
  const context = await newWorkspace();
  const lines = String(claudeLog({ calls: 2 })).replace(/"cache_\w+_input_tokens":\d+,/g, "");
  await uploadFile(context, { name: "log.jsonl", bytes: Buffer.from(lines) });
  const unknown = { calls: 2, outputTokens: 200, cacheReadTokens: null, cacheWriteTokens: null };
  expect((await getOverview(context, {})).total).toMatchObject(unknown);
  expect((await listSpendRows(context, { month: "2026-01" })).rows).toMatchObject([unknown]);
  await send(context, "2026-01-16", { calls: 2 });
  expect((await getOverview(context, {})).total).toMatchObject({ cacheReadTokens: 1_000, cacheWriteTokens: 2_000 });
});

it("opens on the usual view, and says why, when the address makes no sense", async () => {
  const context = await newWorkspace();
  await send(context, "2026-01-15");
  const usual = { total: { calls: 1 }, explained: { day: "2026-01-15" } };
  expect(await getOverview(context, { month: "May" })).toMatchObject({
    ...usual,
    problem: expect.stringContaining("YYYY-MM"),
  });
  const backwards = await getOverview(context, { from: "2026-02-01", to: "2026-01-01" });
  expect(backwards).toMatchObject({ ...usual, problem: "The period ends before it starts." });
  expect(await getOverview(context, { day: "soon", stack: ["a", "b"] })).toMatchObject(usual);
});

it("leads to the traces that have a call in the period, by the days of its time zone", async () => {
  const context = await newWorkspace();
  for (const day of ["2026-01-31", "2026-02-01", "2026-02-28", "2026-03-01"]) await send(context, day);
  const listed = async (query) =>
    (await listTraces(context, { ...query, sort: "started", order: "asc" })).rows.map(({ title }) => title.slice(-5));
  const february = { from: "2026-02-01", to: "2026-02-28" };
  expect(await listed(february)).toEqual(["02-01", "02-28"]);
  // The calls are just after midnight in UTC, which in New York is the evening before.
  expect(await listed({ ...february, timeZone: "America/New_York" })).toEqual(["02-28", "03-01"]);
  expect(await listed({ ...february, model: "gpt-4o" })).toEqual([]);
  expect(await listed({ from: "soon", to: "2026-01-31", timeZone: "Nowhere" })).toEqual(["01-31"]);
});
